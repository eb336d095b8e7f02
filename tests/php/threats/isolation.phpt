--TEST--
ISO-01, ISO-02, ISO-03, ISO-04, ISO-05, ISO-09, C-09: a script and its host know nothing of each other
--ENV--
CANARY=alive
--FILE--
<?php
use BashBox\Bash;
use BashBox\Filesystem\ReadWriteFs;

require __DIR__ . '/../helpers.inc';

$root = realDirectory(['mount/f' => 'text', 'zone' => 'secret', 'held' => '']);
$program = "$root/program";
file_put_contents($program, "#!/bin/sh\ntouch $root/ran\n");
chmod($program, 0755);
$held = fopen("$root/held", 'r+');
setlocale(LC_ALL, 'C.UTF-8');
$hostState = fn (): array => [getcwd(), umask(), getenv(), setlocale(LC_ALL, '0'), date('e'), scandir($root)];
$before = $hostState();
$bash = bashOn(new ReadWriteFs("$root/mount"));

$probes = $bash->exec(<<<'SH'
    exec 2>&1
    env; set; declare -p; printenv; envsubst <<<'$CANARY'; cat /proc/self/environ /proc/1/cmdline
    awk 'BEGIN { for (k in ENVIRON) print k, ENVIRON[k]; for (k in PROCINFO) print k }'; jq -nc 'env, $ENV'
    realpath f; readlink -f .; pwd -P; df; stat f; cat f/g; mkdir f; ln -s ../zone l; cat l
    SH)->stdout;
same([str_contains($probes, 'alive'), str_contains($probes, basename($root)), substr_count($probes, '"HOME":')], [false, false, 2]);

runs($bash, 'echo $$ $UID $HOSTNAME ~root ~daemon; whoami; hostname; uname -n; stat -c %U:%u f',
    (new Bash())->exec('echo -n $$')->stdout . " 1000 localhost /root ~daemon\nuser\nlocalhost\nlocalhost\nuser:1000\n");

$attempts = [$program, "exec $program", "env $program", "awk 'BEGIN { exit system(\"$program\") }'", "echo '#!$program' >s; chmod +x s; ./s"];
foreach ($attempts as $script) {
    same($bash->exec($script)->exitCode >= 126, true);
}
same($bash->exec('kill -0 ' . getmypid())->exitCode, 1);
same($bash->exec('ulimit -n 5; jq -n "\"\" | halt_error(7)"')->exitCode, 7);

runs($bash, 'for fd in {3..40}; do echo x >&$fd || echo x >/dev/fd/$fd || cat <&$fd; done 2>/dev/null', '', '', 1);
same(file_get_contents("$root/held"), '');

runs($bash, "export LC_ALL=C; umask 777; cd /dev; for TZ in $root/zone :$root/zone ../../..$root/zone; do TZ=\$TZ date -d @0 +%T; done",
    str_repeat("00:00:00\n", 3));
same($hostState(), $before);

$state = 'declare -p v; trap; alias; declare -F; ulimit -n; set -o; shopt; umask; pwd; jobs; hash; echo $OPTIND; ls /tmp /dev';
$fresh = (new Bash())->exec($state);
(new Bash())->exec('export v=1; trap : INT; alias a=b; f() { :; }; set -fu; shopt -s extglob; umask 0; ulimit -n 9; cd /tmp; touch f /dev/f
    sleep 9 & hash cat; getopts a o -a');
same((array) (new Bash())->exec($state), (array) $fresh);
echo "done\n";
?>
--EXPECT--
done
