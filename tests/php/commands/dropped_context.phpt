--TEST--
A copy of a context may lose its last reference while its input is being read
--FILE--
<?php
require __DIR__ . '/../helpers.inc';

$latest = $name = null;
$forget = function () use (&$latest, &$name): string {
    $latest = $name = null;
    return 'input';
};
$readers = [
    function ($args, $ctx) use (&$latest): string {
        $latest = clone $ctx;
        return $latest->stdin;
    },
    function ($args, $ctx) use (&$latest): string {
        $latest = clone $ctx;
        return empty($latest->stdin) ? 'none' : 'input';
    },
    function ($args, $ctx) use (&$name): string {
        $name = strtolower('STDIN');
        return $ctx->$name;
    },
    function ($args, $ctx) use (&$name): string {
        $name = strtolower('STDIN');
        return isset($ctx->$name) ? 'input' : 'none';
    },
];
foreach ($readers as $reader) {
    runs(bashWith(['forget' => $forget, 'reader' => $reader]), '{ sleep 1; forget; } | reader', 'input');
}
echo "done\n";
?>
--EXPECT--
done
