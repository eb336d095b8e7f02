--TEST--
The sample of each version of the snapshot format opens. The samples never change.
--FILE--
<?php
require __DIR__ . '/agents.inc';

use BashBox\{Bash, BashOptions};
use BashBox\Filesystem\OverlayFs;

$root = realDirectory(['edited' => "old\n", 'dir/removed' => "gone\n"]);
array_map(chmod(...), ["$root/edited", "$root/dir/removed", "$root/dir"], [0644, 0644, 0755]);
$options = new BashOptions(fs: tree(['/project' => $overlay = new OverlayFs($root)]));
$result = Bash::restore(file_get_contents(__DIR__ . '/version-1.snapshot'), $options)->exec(<<<'BASH'
    echo "$? $_ $0 $* $RANDOM ${HOSTNAME-unset} $((SECONDS >= 500)) $PATH"
    declare -p text number ref later list map
    hi; bash -c 'greet you'; getopts ab option; echo $option
    dirs; pwd -P; printenv SHELLOPTS; shopt -p nullglob; umask; ulimit -n; enable -n; kill -USR1 $$
    stat -c '%n %a %h %y' hard; cat file /dev/note; ls /project
    BASH);
echo $result->stdout, $result->stderr, implode(' ', array_keys($result->env)), "\n";
$overlay->commit();
echo json_encode(onDisk($root), JSON_UNESCAPED_SLASHES), "\n";
?>
--EXPECT--
1 word bashbox -ab rest 19344 unset 1 /opt/bin
declare -rx text=$'two\nlines'
declare -i number="5"
declare -n ref="number"
declare -- later
declare -a list=([0]="a" [1]="b c" [9]="z")
declare -A map=([k]="v" [j]="w" )
hello
hi you
b
/alias /
/work
hashall:interactive-comments:pipefail
shopt -s nullglob
0027
99
enable -n times
caught
hard 640 2 2001-09-09 01:46:40.500000000 +0000
café
note
edited
scratch
PATH HOME USER IFS PWD OLDPWD text number ref OPTIND option
{"/edited":"new\n"}
