--TEST--
Bash::exec() gives output, status and variables, and keeps only files
--FILE--
<?php
use BashBox\Bash;
use BashBox\ExecOptions;

require __DIR__ . '/../helpers.inc';

$bash = new Bash();
$result = $bash->exec('x=1; a=(1); echo out; echo err >&2; echo kept >f; f() { :; }; cd /tmp; exit 3');
same([$result->stdout, $result->stderr, $result->exitCode, $result->isSuccess()], ["out\n", "err\n", 3, false]);
runs($bash, 'echo "[$x] $PWD $0"; type -t f; cat f', "[] /home/user bashbox\nkept\n");

$defaults = ['HOME' => '/home/user', 'USER' => 'user', 'PATH' => '/usr/local/bin:/usr/bin:/bin', 'IFS' => " \t\n"];
same($bash->exec('x=1')->env, $defaults + ['x' => '1']);
$shared = $bash->exec('')->env;
$shared['HOME'] = 'changed';
same($bash->exec('')->env, $defaults);

runs($bash, 'echo ran; fi', '', "bash: syntax error near unexpected token `fi'\n", 2);
$bytes = "a\0\xff\r\n\xc3";
same($bash->exec('cat | tee copy', new ExecOptions(stdin: $bytes))->stdout, $bytes);
same($bash->readFile('home/user/copy'), $bytes);
echo "done\n";
?>
--EXPECT--
done
