--TEST--
PHP-09: objects that are cloned, unserialized, unconstructed or in a cycle
--FILE--
<?php
use BashBox\Bash;
use BashBox\BashExecResult;
use BashBox\BashOptions;
use BashBox\ExecOptions;
use BashBox\ExecResult;
use BashBox\Filesystem\DevFs;
use BashBox\Filesystem\InMemoryFs;
use BashBox\Filesystem\MountableFs;
use BashBox\Limits;
use BashBox\Sandbox\Sandbox;

require __DIR__ . '/../helpers.inc';
require __DIR__ . '/../UserFs.inc';

$bare = fn (string $class): object => (new ReflectionClass($class))->newInstanceWithoutConstructor();
$bash = new Bash();
throws(Error::class, 'uncloneable', fn () => clone $bash);
throws(Exception::class, 'not allowed', fn () => serialize($bash));
throws(Exception::class, 'not allowed', fn () => unserialize('O:29:"BashBox\Filesystem\InMemoryFs":0:{}'));
throws(ReflectionException::class, 'cannot be instantiated', fn () => $bare(Bash::class));
throws(Error::class, 'already been constructed', fn () => $bash->__construct());
throws(Error::class, 'already been constructed', fn () => (new Limits())->__construct());
throws(Error::class, 'already been constructed', fn () => (new InMemoryFs())->__construct());

throws(Error::class, 'not been constructed', fn () => new Bash($bare(BashOptions::class)));
throws(Error::class, 'not been constructed', fn () => new Bash(new BashOptions(limits: $bare(Limits::class))));
throws(Error::class, 'not been constructed', fn () => $bash->exec('', $bare(ExecOptions::class)));
throws(Error::class, 'not been constructed', fn () => $bare(BashExecResult::class)->isSuccess());
throws(Error::class, 'not been constructed', fn () => $bare(Sandbox::class)->runCommand(''));
throws(Error::class, 'not been constructed', fn () => bashWith(['c' => fn () => $bare(ExecResult::class)])->exec('c'));

$stored = serialize(new BashOptions(env: ['A' => 'b'], limits: new Limits(maxTokens: 77)));
runs(new Bash(clone unserialize($stored)), 'echo $A', "b\n");
throws(Error::class, 'not been constructed', fn () => new Bash(unserialize(str_replace('i:77', 'i:-7', $stored))));
throws(TypeError::class, '$env', fn () => (new Bash(unserialize(str_replace('s:1:"b"', 'i:1', $stored))))->exec(''));

$value = 'before';
$options = new BashOptions(env: ['A' => &$value, 12 => 'twelve']);
$value = [];
runs(bashWith(['5' => fn () => "five\n"], $options), 'echo $A; 5', "before\nfive\n");

$backend = new UserFs();
$mounts = new MountableFs(new InMemoryFs());
$mounts->mount('/m', new DevFs($backend));
$bash = bashOn($mounts);
$backend->hooks['unused'] = fn () => $bash;
$bash->registerCommand(command('self', fn () => $bash->getFilesystem()->readdir('/m') ? '' : 'empty'));
runs($bash, 'self >/dev/null', '');
$watch = WeakReference::create($bash);
unset($bash, $backend, $mounts);
gc_collect_cycles();
same($watch->get(), null);
echo "done\n";
?>
--EXPECT--
done
