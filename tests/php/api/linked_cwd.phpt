--TEST--
A cwd may be named through a symbolic link
--FILE--
<?php
$bash = new BashBox\Bash();
$bash->exec('mkdir -p real/sub/deep; ln -s real/sub link; echo one >real/sub/f; echo two >real/g');
echo $bash->exec('pwd; pwd -P; cat f ../g; cd ..; pwd', new BashBox\ExecOptions(cwd: '/home/user/link'))->stdout;
echo $bash->exec('pwd -P; echo three >new; cat ~/real/sub/deep/new', new BashBox\ExecOptions(cwd: '/home/user/link/deep'))->stdout;
?>
--EXPECT--
/home/user/link
/home/user/real/sub
one
two
/home/user
/home/user/real/sub/deep
three
