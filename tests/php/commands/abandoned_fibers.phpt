--TEST--
PHP-02, PHP-07: after a fatal error, runs that wait in Fibers end with the request
--ENV--
USE_TRACKED_ALLOC=1
--FILE--
<?php
use BashBox\Filesystem\MountableFs;
use BashBox\Filesystem\OverlayFs;

require __DIR__ . '/../helpers.inc';
require __DIR__ . '/../UserFs.inc';

// The sanitizers' build checks at exit that nothing of the core's is left. It warns of a bailout on a Fiber, whose
// stack PHP has not told it about.

function pause(): void
{
    try {
        Fiber::suspend();
    } finally {
        echo "resumed\n";
    }
}

function started(callable $body, string ...$arguments): Fiber
{
    $fiber = new Fiber($body);
    $fiber->start(...$arguments);
    return $fiber;
}

$commands = ['pause' => fn () => pause(), 'run' => fn ($args, $ctx) => ($ctx->exec)($args[0])];
$user = new UserFs();
$user->hooks['lstat'] = fn () => pause();
$tree = new MountableFs(new OverlayFs(realDirectory(['f' => 'x'])));
$tree->mount('/u', $user);
$fibers = [
    started([bashWith($commands), 'exec'], 'yes | run "seq 9 | pause" | cat'),
    started(fn () => bashOn($tree)->exec('exec 3<f; cat /u/f')),
    started(fn () => $tree->cp('/f', '/u/f')),
    started(fn () => bashOn($user)),
];
$tree->unmount('/u');
gc_collect_cycles();

$last = started(fn () => print bashWith($commands)->exec('pause; echo shutdown')->stdout);
register_shutdown_function($last->resume(...));
eval('function same() {}');
?>
--EXPECTF--
Fatal error: Cannot redeclare %A
resumed
shutdown%r(\n==\d+==WARNING: ASan is ignoring requested .*issues\/189)?%r
