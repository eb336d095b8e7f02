<?php
// Each program in tests/programs must print what it prints in bash, where `bash ./NAME.sh >NAME.out 2>&1` records it.

declare(strict_types=1);

use BashBox\Bash;
use BashBox\BashOptions;
use BashBox\Limits;

chdir(__DIR__ . '/../programs');
$files = [];
foreach (glob('{.,lib}/*.sh', GLOB_BRACE) as $path) {
    $files["/home/user/$path"] = file_get_contents($path);
}
$status = 0;
foreach (glob('*.sh') as $program) {
    $bash = new Bash(new BashOptions(limits: new Limits(maxCommandCount: 10_000_000), initialFiles: $files));
    $actual = explode("\n", $bash->exec("bash ./$program 2>&1")->stdout);
    $expected = explode("\n", file_get_contents(basename($program, '.sh') . '.out'));
    if ($actual !== $expected) {
        $line = array_key_first(array_diff_assoc($expected, $actual)) ?? count($expected);
        echo "$program differs at line ", $line + 1, ":\n", implode("\n", array_slice($actual, $line, 5)), "\n";
        $status = 1;
    }
}
exit($status);
