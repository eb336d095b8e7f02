--TEST--
BashOptions and ExecOptions set the directory, the variables and the files
--FILE--
<?php
use BashBox\Bash;
use BashBox\BashOptions;
use BashBox\ExecOptions;
use BashBox\Filesystem\DevFs;
use BashBox\Filesystem\InMemoryFs;
use BashBox\Limits;

require __DIR__ . '/../helpers.inc';

same((new BashBox\BashBoxOptions())::class, BashOptions::class);
same(get_object_vars(new ExecOptions()), ['cwd' => null, 'env' => [], 'limits' => null, 'stdin' => '', 'onOutput' => null]);
same((new BashOptions())->limits == new Limits(), true);

$bash = new Bash(new BashOptions(cwd: '/work', env: ['A' => '1', 'USER' => 'ann'], initialFiles: ['/a/b' => 'x', 7 => 'y']));
runs($bash, 'pwd; printenv A USER; cat /a/b /7; ls -d /tmp /home 2>/dev/null', "/work\n1\nann\nxy/tmp\n", '', 2);
same(array_keys($bash->exec('')->env), ['A', 'USER', 'HOME', 'PATH', 'IFS']);

$once = new ExecOptions(cwd: '/new/place', env: ['A' => '2', 'B' => '3'], stdin: "first\nrest\n");
same($bash->exec('pwd; echo $A$B$USER; read -r line; cat', $once)->stdout, "/new/place\n23ann\nrest\n");
runs($bash, 'pwd; echo $A$B', "/work\n1\n");
same($bash->exec('pwd', new ExecOptions(cwd: 'a/../relative/'))->stdout, "/relative\n");

$given = new InMemoryFs(['/own' => 'yes']);
$bash = new Bash(new BashOptions(fs: $given, initialFiles: ['/ignored' => '']));
same([$given->exists('/ignored'), $given->exists('/home/user'), $given->exists('/tmp')], [false, true, true]);
same([$bash->getFilesystem()::class, $bash->getFilesystem()], [DevFs::class, $bash->getFilesystem()]);
$bash->writeFile('deep/er/file', 'text');
same($given->readFile('/deep/er/file'), 'text');
throws(RuntimeException::class, "ENOENT: no such file or directory, open '/x'", fn () => $bash->readFile('/x'));

putenv('CANARY=secret');
runs(new Bash(), 'echo "[$CANARY]"; env | grep -c CANARY', "[]\n0\n", '', 1);
echo "done\n";
?>
--EXPECT--
done
