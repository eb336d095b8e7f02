<?php
// Random trees come back unchanged from tar, zip and gzip.

declare(strict_types=1);

use BashBox\Bash;

require __DIR__ . '/../support/property.php';

const ROUNDS = 25;

function contents(): string
{
    $size = [0, 1, 511, 512, 513, mt_rand(0, 3000), mt_rand(0, 3000), mt_rand(60000, 400000)][mt_rand(0, 7)];
    $noise = (new Random\Randomizer(new Random\Engine\Mt19937(mt_rand())))->getBytes(max(1, mt_rand(0, 1) ? $size : 40));
    return substr(str_repeat($noise, intdiv($size, strlen($noise)) + 1), 0, $size);
}

function name(): string
{
    return ['a', 'with space', 'é', '-dash', '.hidden', str_repeat('long', 30)][mt_rand(0, 5)] . mt_rand();
}

function plantTree(Bash $bash): void
{
    $directories = ['/tmp/tree'];
    $bash->exec('mkdir /tmp/tree');
    for ($count = mt_rand(1, 20); $count > 0; $count--) {
        $path = $directories[array_rand($directories)] . '/' . name();
        $kind = mt_rand(0, 5);
        if ($kind === 0) {
            $directories[] = $path;
            $bash->exec("mkdir '$path'");
        } elseif ($kind === 1) {
            $bash->exec("ln -s '" . name() . "' '$path'");
        } else {
            $bash->writeFile($path, contents());
            $bash->exec(sprintf("chmod %o '$path'; touch -d @%d '$path'", 0600 | mt_rand(0, 0177), mt_rand(400_000_000, 2_000_000_000)));
        }
    }
}

$describe = 'find . -type f -printf "%p %m %T@ " -exec cksum {} \; -o -printf "%p %y %l\n"';
$trips = [
    'tar cf ../packed . && cd ../out && tar xpf ../packed',
    'tar -cz -H pax . | (cd ../out && tar -xzp) && cd ../out',
    'tar cJf ../packed . && cd ../out && tar xpf ../packed',
    'zip -qry ../packed.zip . && cd ../out && unzip -q ../packed.zip',
    'zip -qry0 ../packed.zip . && echo x > ../x && zip -qj ../packed.zip ../x && cd ../out && unzip -q ../packed.zip -x x',
    'cp -a . ../out && cd ../out && find . -type f -exec gzip -1 {} + && find . -type f -exec gunzip {} +',
];

mt_srand(1);
for ($round = 0; $round < ROUNDS; $round++) {
    $bash = new Bash();
    plantTree($bash);
    $expected = $bash->exec("cd /tmp/tree && $describe")->stdout ?: throw new LogicException('The tree is not listed');
    foreach ($trips as $trip) {
        expectOutput($bash, "rm -rf /tmp/out /tmp/packed*; mkdir /tmp/out; cd /tmp/tree && $trip && $describe", $expected);
    }
}
