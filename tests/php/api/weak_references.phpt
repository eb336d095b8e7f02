--TEST--
A destructor cannot reach an object that is being freed through a WeakReference
--FILE--
<?php
use BashBox\Bash;
use BashBox\Commands\CommandRegistry;
use BashBox\Filesystem\DiskQuota;
use BashBox\Filesystem\InMemoryFs;
use BashBox\Filesystem\MountableFs;
use BashBox\Filesystem\ReadOnlyFs;

require __DIR__ . '/../helpers.inc';
require __DIR__ . '/../UserFs.inc';

final class Part
{
    public static int $freed = 0;

    public function __construct(private WeakReference $owner, private Closure $use)
    {
    }

    public function __destruct()
    {
        self::$freed++;
        if ($owner = $this->owner->get()) {
            ($this->use)($owner);
            fail('reached ' . $owner::class);
        }
    }
}

/** A closure that holds the only reference to a Part. */
function holder(object $owner, Closure $use): Closure
{
    $part = new Part(WeakReference::create($owner), $use);
    return fn () => $part;
}

$bash = new Bash();
$bash->registerCommand(command('tidy', holder($bash, fn ($bash) => $bash->exec('rm -rf /tmp/*'))));
unset($bash);

$registry = new CommandRegistry();
$registry->register(command('first', fn () => ''));
$registry->register(command('tidy', holder($registry, fn ($registry) => $registry->get('first'))));
unset($registry);

$user = new UserFs();
$view = new ReadOnlyFs($user);
$user->hooks['rm'] = holder($view, fn ($view) => $view->exists('/a'));
unset($user, $view);

$user = new UserFs();
$tree = new MountableFs(new InMemoryFs());
$tree->mount('/user', $user);
$user->hooks['rm'] = holder($tree, fn ($tree) => $tree->unmount('/user'));
unset($user, $tree);

$notes = new WeakMap();
$quota = new DiskQuota();
$notes[$quota] = holder($quota, fn ($quota) => $quota->charge(1, 1, '/a'));
unset($quota);

same(Part::$freed, 5);
echo "done\n";
?>
--EXPECT--
done
