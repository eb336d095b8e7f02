--TEST--
Getopt::parse() follows GNU's rules
--FILE--
<?php
use BashBox\Commands\Getopt;

require __DIR__ . '/../helpers.inc';

$long = ['lines' => ['n', true], 'line-count' => ['n', true], 'color' => ['color', null], 'count' => ['c', false]];
same(
    Getopt::parse(['-cn5', 'a', '--li', '6', '--color', '--col=x', '-', '-n', '-c', '--', '-c'], 'cn:', $long),
    [[['c', ''], ['n', '5'], ['n', '6'], ['color', ''], ['color', 'x'], ['n', '-c']], ['a', '-', '-c']],
);
same(Getopt::parse(['-c', 'a', '-c'], '+c'), [[['c', '']], ['a', '-c']]);
same(Getopt::parse(['-1', '-.5', '-c'], 'c', numbers: true), [[['c', '']], ['-1', '-.5']]);
$errors = [
    '-z' => "invalid option -- 'z'",
    '-:' => "invalid option -- ':'",
    '-n' => "option requires an argument -- 'n'",
    '--help=1' => "unrecognized option '--help=1'",
    '--lines' => "option '--lines' requires an argument",
    '--count=1' => "option '--count' doesn't allow an argument",
    '--co' => "option '--co' is ambiguous; possibilities: '--color' '--count'",
];
foreach ($errors as $word => $message) {
    throws(InvalidArgumentException::class, $message, fn () => Getopt::parse([$word], 'cn:', $long));
}
throws(TypeError::class, '$args', fn () => Getopt::parse([1], ''));
throws(TypeError::class, '$takesArgument', fn () => Getopt::parse([], '', ['a' => 'b']));
echo "done\n";
?>
--EXPECT--
done
