<?php
// Writes the arginfo header of each stub: php generate-arginfo.php GEN_STUB FOLDER
//
// GEN_STUB is PHP 8.2's gen_stub.php, whose output compiles on every later version. It runs on Debian's php-parser.

declare(strict_types=1);

/** gen_stub knows no traits, so each use of one becomes methods that share the trait's C functions. */
function inlineTrait(string $stub): string
{
    if (!preg_match('/^trait (\w+)\n\{\n(.*?)^\}\n/ms', $stub, $trait)) {
        return $stub;
    }
    preg_match('/^namespace (.*);/m', $stub, $namespace);
    $methods = preg_replace_callback(
        '/public function (\w+)/',
        fn (array $method): string => "/** @implementation-alias $namespace[1]\\$trait[1]::$method[1] */ $method[0]",
        $trait[2],
    );
    return strtr($stub, [$trait[0] => '', "use $trait[1];" => $methods]);
}

/** gen_stub refuses the types that only static analysers read. */
function dropAnalyserTypes(string $stub): string
{
    return preg_replace('/@(?:param|return|throws|var (?!int\b))/', '', $stub);
}

[, $generator, $folder] = $argv;
$scratch = "$folder/scratch";
mkdir("$scratch/PHP-Parser-4.15.1/lib", recursive: true);
symlink('/usr/share/php/PhpParser', "$scratch/PHP-Parser-4.15.1/lib/PhpParser");
copy($generator, "$scratch/gen_stub.php");
foreach (glob('stubs/*.stub.php') as $path) {
    file_put_contents("$scratch/" . basename($path), dropAnalyserTypes(inlineTrait(file_get_contents($path))));
}

exec(implode(' ', array_map(escapeshellarg(...), [PHP_BINARY, "$scratch/gen_stub.php", '-f', $scratch])), $log, $status);
echo $status === 0 ? '' : implode("\n", $log) . "\n";
foreach (glob("$scratch/*_arginfo.h") as $header) {
    $target = "$folder/" . basename($header);
    if (!is_file($target) || sha1_file($target) !== sha1_file($header)) {
        rename($header, $target);
    }
}
exec('rm -r ' . escapeshellarg($scratch));
exit($status);
