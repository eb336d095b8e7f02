--TEST--
PHP-10: a replaced command or an unmounted filesystem lasts while a script uses it, and no longer
--FILE--
<?php
use BashBox\Bash;
use BashBox\BashOptions;
use BashBox\Filesystem\InMemoryFs;
use BashBox\Filesystem\MountableFs;
use BashBox\Filesystem\ReadOnlyFs;
use BashBox\Network\NetworkConfig;

require __DIR__ . '/../helpers.inc';
require __DIR__ . '/../UserFs.inc';

function paused(Bash $bash, string $script): Fiber
{
    $bash->registerCommand(command('pause', fn () => Fiber::suspend()));
    $fiber = new Fiber(fn () => $bash->exec($script)->stdout);
    $fiber->start();
    return $fiber;
}

$bystander = paused(new Bash(), 'pause');

$bash = new Bash();
$fiber = paused($bash, 'pause; idle');
$bash->registerCommand($command = command('idle', fn () => 'old'));
$watch = WeakReference::create($command);
unset($command);
$bash->registerCommand(command('idle', fn () => 'new'));
same($watch->get(), null);
$fiber->resume();
same($fiber->getReturn(), 'new');

// This curl lies in the client of a Bash that is gone. It is replaced while it waits for its input.
$online = bashWith(['lend' => fn ($args, $ctx) => $bash->registerCommand($ctx->registry->get('curl'))],
    new BashOptions(network: new NetworkConfig()));
$online->exec('lend');
unset($online);
gc_collect_cycles();
$fiber = paused($bash, '{ sleep 1; pause; } | curl -sS -d @- http://127.0.0.1/ 2>&1');
$bash->registerCommand(command('curl', fn () => ''));
$fiber->resume();
same(str_contains($fiber->getReturn(), 'not in the allowed URL prefixes'), true);

// A destructor replaces more commands while those that a run has replaced are being dropped.
$notes = new WeakMap();
$bash = bashWith(['swap' => function ($args, $ctx) use ($notes) {
    $notes[$ctx->registry->get('cat')] = new class ($ctx->registry) {
        public function __construct(private $registry) {}

        public function __destruct()
        {
            foreach (['wc', 'ls', 'sed', 'awk', 'tr', 'cut', 'head', 'tail', 'sort', 'uniq'] as $name) {
                $this->registry->get($name);
                $this->registry->register(command($name, fn () => 'new'));
            }
        }
    };
    $ctx->registry->register(command('cat', fn () => ''));
}]);
$bash->exec('swap');
same($bash->exec('wc')->stdout, 'new');

foreach ([fn ($fs) => $fs, fn ($fs) => new ReadOnlyFs(new MountableFs($fs))] as $wrap) {
    $tree = new MountableFs(new InMemoryFs());
    $watches = [];
    foreach (['/open', '/idle'] as $point) {
        $tree->mount($point, $wrap($user = new UserFs(new InMemoryFs(['/f' => 'text']))));
        $watches[] = WeakReference::create($user);
    }
    $user = null;
    $fiber = paused(bashOn($tree), 'exec 3</open/f; pause; cat <&3');
    $tree->unmount('/open');
    $tree->mount('/idle', new InMemoryFs());
    same([$watches[0]->get() !== null, $watches[1]->get()], [true, null]);
    $fiber->resume();
    same([$fiber->getReturn(), $watches[0]->get()], ['text', null]);
}
echo "done\n";
?>
--EXPECT--
done
