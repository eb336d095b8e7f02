--TEST--
CommandRegistry holds bundled commands that PHP code can call and wrap
--FILE--
<?php
use BashBox\Commands\CommandContext;
use BashBox\Commands\CommandRegistry;
use BashBox\ExecResult;
use BashBox\Filesystem\InMemoryFs;
use BashBox\Limits;

require __DIR__ . '/../helpers.inc';

$registry = new CommandRegistry();
same([$registry->has('grep'), $registry->get('grep')], [false, null]);
$registry->register($own = command('grep', fn () => ''));
same($registry->get('grep'), $own);
$registry->registerDefaults();
$grep = $registry->get('grep');
same([$grep === $own, $grep->getName(), $registry->get('grep'), $registry->has('cd')], [false, 'grep', $grep, false]);

$fs = new InMemoryFs(['/d/it\'s' => "a b\nc\n"]);
$context = new CommandContext($fs, '/d', ['X' => 'y'], "a b!\n", new Limits(), fn () => new ExecResult(), umask: 0077);
same($grep->execute(['-h', 'a b', "it's", '-'], $context) == new ExecResult("a b\na b!\n"), true);
same($registry->get('printenv')->execute(['X'], $context)->stdout, "y\n");
$registry->get('touch')->execute(['new'], $context);
same($fs->stat('/d/new')->mode, 0600);

$bash = bashWith([
    'grep' => fn ($args, $ctx) => $grep->execute(['-i', ...$args], $ctx),
    'peek' => fn ($args, $ctx) => strlen($ctx->stdin) . $ctx->registry->get('cat')->execute([], $ctx)->stdout,
    'learn' => fn ($args, $ctx) => $ctx->registry->register(command('new', fn () => "new\n")),
    'reset' => fn ($args, $ctx) => $ctx->registry->registerDefaults(),
]);
runs($bash, 'yes A | grep -m1 a; echo x | peek; grep a nothing', "A\n2x\n", "grep: nothing: No such file or directory\n", 2);
runs($bash, 'for i in 1 2; do new 2>/dev/null; learn; echo A | grep a; reset; done', "A\nnew\n");
echo "done\n";
?>
--EXPECT--
done
