--TEST--
The helpers of AbstractCommand
--FILE--
<?php
use BashBox\Bash;
use BashBox\Commands\AbstractCommand;
use BashBox\Commands\CommandContext;
use BashBox\Exceptions\ExecutionLimitException;
use BashBox\ExecResult;
use BashBox\Filesystem\InMemoryFs;
use BashBox\Limits;

require __DIR__ . '/../helpers.inc';

$command = new class () extends AbstractCommand {
    public function getName(): string
    {
        return 'tool';
    }

    public function execute(array $args, CommandContext $ctx): ExecResult
    {
        $result = $this->spawn($ctx, $args, null, 'input');
        return is_array($result) ? $this->failure($result[0], $result[1]) : $result;
    }

    public function __call(string $helper, array $arguments): mixed
    {
        return $this->$helper(...$arguments);
    }
};
$fields = fn (ExecResult $result): array => array_values((array) $result);
$fs = new InMemoryFs(['/d/a' => 'A', '/d/sub/b' => 'B']);
$ctx = new CommandContext($fs, '/d', [], 'in', new Limits(maxOutputSize: 5), fn () => new ExecResult());

same($fields($command->success('o', 'e')), ['o', 'e', 0]);
same($fields($command->failure('e')), ['', 'e', 1]);
same($fields($command->usageError('bad', 2)), ['', "tool: bad\nTry 'tool --help' for more information.\n", 2]);
same($command->getopt(['-n1', 'x', '-vn2'], 'n:v'), [['n' => '2', 'v' => ''], ['x']]);
same($command->getopt(['-z'], 'n', [], 2) == $command->usageError("invalid option -- 'z'", 2), true);
$command->checkOutputSize($ctx, 5);
throws(ExecutionLimitException::class, 'tool: output size limit exceeded', fn () => $command->checkOutputSize($ctx, 6));

same([$command->resolvePath($ctx, 'x/../y'), $command->resolvePath($ctx, '//a/.')], ['/d/y', '/a']);
same([$command->readOperand($ctx, '-'), $command->readOperand($ctx, 'sub/b')], ['in', 'B']);
throws(RuntimeException::class, 'ENOENT: no such file or directory', fn () => $command->readOperand($ctx, ''));
same($command->readFiles($ctx, [], ''), [['in'], '']);
same(
    $command->readFiles($ctx, ['no pe', 'a', 'sub'], "%s: %s\n"),
    [[1 => 'A'], "'no pe': No such file or directory\nsub: Is a directory\n"],
);
same([$command->readFiles($ctx, ['x'], '%s', true)[1], $command->readFiles($ctx, ['x y'], '%s', null)[1]], ["'x'", 'x y']);
$command->writeOutputFile($ctx, 'out', '1');
$command->writeOutputFile($ctx, 'out', '2', true);
same($fs->readFile('/d/out'), '12');
throws(RuntimeException::class, 'ENOENT: no such', fn () => $command->writeOutputFile($ctx, 'no/f', ''));
throws(RuntimeException::class, 'ENOTDIR: not a directory', fn () => $command->writeOutputFile($ctx, 'a/f', ''));
same($command->describeError(new RuntimeException('ENOTEMPTY: whatever')), 'Directory not empty');
same($command->describeError(new RuntimeException('Odd: thing')), 'Odd: thing');

same($command->expandEscapes('a\tb\0101\101\x41\u0041\q\\\\\\', '0[0-7]{0,3}'), ["a\tbA\\101A\\u0041\\q\\\\", false]);
same($command->expandEscapes('\501\cx', '[0-7]{1,3}'), ['A', true]);
same($command->expandEscapes('a\cx', '[0-7]{1,3}', false), ['a\cx', false]);
throws(ValueError::class, '($octal)', fn () => $command->expandEscapes('', '('));
$quoted = ['' => "''", 'a-b/c:d' => 'a-b/c:d', '~a' => "'~a'", "it's" => '"it\'s"', "'$" => "''\\''$'", "a\nb" => "'a'$'\\n''b'"];
foreach ($quoted as $text => $expected) {
    same($command->shellEscape($text), $expected);
}
same($command->splitLines("a\n\nb"), ['lines' => ['a', '', 'b'], 'trailingNewline' => false]);
same([$command->splitLines('')['lines'], $command->splitLines("\n")], [[], ['lines' => [''], 'trailingNewline' => true]]);

$bash = new Bash();
$bash->registerCommand($command);
runs($bash, 'cat() { :; }; tool cat; tool echo \'$(pwd); "\' "\'"', "input\$(pwd); \" '\n");
runs($bash, 'tool nothing', '', 'No such file or directory', 127);
runs($bash, 'echo "echo \$1" >s; tool ./s; chmod +x s; tool ./s hi; tool /tmp', "hi\n", 'Permission deniedPermission denied', 126);
echo "done\n";
?>
--EXPECT--
done
