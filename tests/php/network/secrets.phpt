--TEST--
NET-09: a secret header reaches the server, and shows nowhere else
--FILE--
<?php
require __DIR__ . '/network.inc';

use BashBox\{Bash, BashOptions};
use BashBox\Agent\BashTool;
use BashBox\Network\NetworkConfig;

$a = new Server('A');
$config = config($a, secretHeaders: ["$a->url/has-key" => ['X-Key' => 'secret']]);
$bash = new Bash(new BashOptions(env: ['A' => $a->url], network: $config, persistState: true));
$result = $bash->exec('curl -sv -D head -c jar $A/has-key 2> log; curl -sL $A/redirect?to=/has-key; set > variables');
echo $result->stdout, $bash->fork()->exec('curl -s $A/has-key')->stdout;
echo Bash::restore($bash->snapshot(), new BashOptions(network: config($a)))->exec('curl -s $A/has-key')->stdout;

$shown = [$bash->snapshot(), (new BashTool($bash))->description(), print_r([$result, $bash, new BashOptions(network: $config)], true)];
try {
    new NetworkConfig(secretHeaders: ['api.example.com' => ['X-Key' => 'secret']]);
} catch (ValueError $error) {
    echo $error->getMessage(), "\n";
    $shown[] = print_r($error->getTrace(), true);
}
var_dump(preg_grep('/\bsecret\b/', $shown), $config->__debugInfo()['secretHeaders']["$a->url/has-key"]);
?>
--EXPECT--
key
key
key
no key
Each key of $secretHeaders must be an absolute URL
array(0) {
}
string(8) "(hidden)"
