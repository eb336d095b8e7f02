<?php
// Encodings and digests of random bytes agree with PHP's, and the decoders give the bytes back.

declare(strict_types=1);

use BashBox\Bash;

require __DIR__ . '/../support/property.php';

const ROUNDS = 300;

function posixCrc(string $bytes): int
{
    for ($size = strlen($bytes); $size > 0; $size >>= 8) {
        $bytes .= chr($size & 255);
    }
    // bzip2's CRC starts from all ones; the CRC of as many zeros cancels that.
    $crc = fn (string $text) => unpack('V', hash('crc32', $text, true))[1];
    return $crc($bytes) ^ $crc(str_repeat("\0", strlen($bytes))) ^ 0xffffffff;
}

mt_srand(1);
$random = new Random\Randomizer(new Random\Engine\Mt19937(1));
for ($round = 0; $round < ROUNDS; $round++) {
    $size = $round % 50 ? ($round < 130 ? $round : mt_rand(0, 3000)) : mt_rand(60000, 140000);
    $bytes = substr($random->getBytes($size + 1), 1);
    $width = mt_rand(1, 100);
    $cut = mt_rand(0, $size);
    $pieces = "{ head -c $cut f; sleep 1; tail -c +" . ($cut + 1) . ' f; }';
    $expectations = [
        "$pieces | base64 -w $width" => ltrim(chunk_split(base64_encode($bytes), $width, "\n")),
        "base64 -w $width f | base64 -d" => $bytes,
        "$pieces | base32 -w $width | base32 -d" => $bytes,
        "$pieces | xxd -c $width | xxd -r -c $width" => $bytes,
        "xxd -p -c $width f | xxd -r -p" => $bytes,
        "$pieces | od -An -v -tx1 -w$width | tr -d ' \\n'" => bin2hex($bytes),
        "$pieces | hexdump -ve '$width/1 \"%02x\"' | tr -d ' '" => bin2hex($bytes),
        "$pieces | cksum" => posixCrc($bytes) . " $size\n",
        "$pieces | sha256sum" => hash('sha256', $bytes) . "  -\n",
    ];
    $bash = new Bash();
    $bash->writeFile('/home/user/f', $bytes);
    foreach ($expectations as $script => $expected) {
        expectOutput($bash, $script, $expected);
    }
}
