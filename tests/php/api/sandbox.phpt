--TEST--
Sandbox runs commands on files in memory
--FILE--
<?php
use BashBox\Exceptions\ExecutionLimitException;
use BashBox\Limits;
use BashBox\Sandbox\Sandbox;
use BashBox\Sandbox\SandboxCommandFinished;
use BashBox\Sandbox\SandboxOptions;

require __DIR__ . '/../helpers.inc';

$sandbox = Sandbox::create(new SandboxOptions(cwd: '/w', env: ['A' => 'b'], initialFiles: ['/w/one' => '1']));
$sandbox->writeFiles(['/w/two' => '2', '/w/d/three' => '3']);
$sandbox->mkDir('/w/x/y');
$finished = $sandbox->runCommand('cat one two d/three; echo $A >x/y/out; echo oops >&2; exit 4');
same($finished == new SandboxCommandFinished('123', "oops\n", 4), true);
same($sandbox->readFile('/w/x/y/out'), "b\n");
same(Sandbox::create()->runCommand('pwd')->stdout, "/home/user\n");
$limited = Sandbox::create(new SandboxOptions(limits: new Limits(maxCommandCount: 1)));
throws(ExecutionLimitException::class, 'Command count', fn () => $limited->runCommand(':; :'));
throws(TypeError::class, '$files', fn () => $sandbox->writeFiles(['/a' => 1]));
echo "done\n";
?>
--EXPECT--
done
