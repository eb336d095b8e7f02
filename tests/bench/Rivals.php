<?php
// Times the programs that BashBox is compared with.

declare(strict_types=1);

final class Rivals
{
    /** @var array<string, array{string, array<string, string>}> each shell and its environment */
    private array $shells;

    /** @param ?string $bashkit the folder of the npm package, if it is installed */
    public function __construct(private readonly string $scratch, private readonly ?string $bashkit)
    {
        $gnu = ['LC_ALL' => 'C.UTF-8', 'TZ' => 'UTC', 'PATH' => $this->pathWith('gawk')];
        $lean = ['LC_ALL' => 'C', 'TZ' => 'UTC', 'PATH' => $this->pathWith('mawk')];
        $this->shells = [
            'bash' => ['/bin/bash', $gnu],
            'bash-C' => ['/bin/bash', $lean],
            'dash' => ['/bin/dash', $lean],
            'ksh93' => ['/bin/ksh93', $lean],
        ];
    }

    /** @return array<string, Measurement> */
    public function measure(Job $job): array
    {
        $isShellWork = in_array($job->workload->group, ['call', 'shell'], true);
        $results = [];
        foreach (array_slice($this->shells, 0, $isShellWork ? null : 2) as $name => [$shell, $environment]) {
            $command = [$shell, '-c', $job->workload->script];
            $clean = fn () => $this->clean($job->folder);
            $seconds = $job->stopwatch->best(fn () => $this->run($job, $command, $environment), $clean);
            $results[$name] = new Measurement($seconds, md5_file("$this->scratch/stdout"));
        }
        $fastest = min(array_column($results, 'seconds'));
        $results['bash'] = new Measurement($results['bash']->seconds, $results['bash']->digest, $this->peak($job));
        $this->clean($job->folder);
        if ($this->bashkit !== null && $job->workload->interface === '') {
            // It is stopped once it is clear that it is not the fastest.
            $results['bashkit'] = $job->handTo(['node', __DIR__ . '/bashkit.cjs', $this->bashkit], 2 * $fastest);
        }
        return $results;
    }

    /** The MD5 of what bash prints. */
    public function digest(Job $job): string
    {
        [$shell, $environment] = $this->shells['bash'];
        $this->clean($job->folder);
        $this->run($job, [$shell, '-c', $job->workload->script], $environment);
        $digest = md5_file("$this->scratch/stdout");
        $this->clean($job->folder);
        return $digest;
    }

    /** @return list<string> */
    public function versions(): array
    {
        $questions = [
            'bash' => 'echo $BASH_VERSION',
            'ksh93' => 'ksh93 -c \'echo ${.sh.version#*/}\'',
            'dash' => 'dpkg-query -W dash',
            'coreutils' => 'sort --version',
            'grep' => 'grep --version',
            'sed' => 'sed --version',
            'ripgrep' => 'rg --version',
            'gawk' => 'gawk --version',
            'mawk' => 'mawk -W version',
            'jq' => 'jq --version',
        ] + ($this->bashkit === null ? [] : ['bashkit' => "grep -m1 '\"version\"' '$this->bashkit/package.json'"]);
        $versions = [];
        foreach ($questions as $name => $question) {
            $path = escapeshellarg($this->shells['bash'][1]['PATH']);
            $answer = (string) shell_exec("PATH=$path bash -c " . escapeshellarg($question) . ' 2>/dev/null');
            $versions[] = $name . (preg_match('/\d+(\.\d+)+/', $answer, $number) ? " $number[0]" : '');
        }
        return $versions;
    }

    /** The resident size of bash's largest process, in KB. */
    private function peak(Job $job): int
    {
        [$shell, $environment] = $this->shells['bash'];
        $this->clean($job->folder);
        $command = ['/usr/bin/time', '-qf%M', '-o', "$this->scratch/peak", $shell, '-c', $job->workload->script];
        $this->run($job, $command, $environment);
        return (int) file_get_contents("$this->scratch/peak");
    }

    /**
     * @param list<string> $command
     * @param array<string, string> $environment
     */
    private function run(Job $job, array $command, array $environment): void
    {
        $stdin = $job->workload->interface === 'stdin' ? "$job->folder/{$job->workload->inputs[0]}" : '/dev/null';
        $files = [['file', $stdin, 'r'], ['file', "$this->scratch/stdout", 'x'], ['file', '/dev/null', 'w']];
        proc_close(proc_open($command, $files, $pipes, $job->folder, $environment));
    }

    /** Removes what the last run wrote. */
    private function clean(string $folder): void
    {
        is_file("$this->scratch/stdout") && unlink("$this->scratch/stdout");
        foreach (array_diff(scandir($folder), ['.', '..'], array_keys(inputGenerators())) as $name) {
            is_dir("$folder/$name") ? exec('rm -r ' . escapeshellarg("$folder/$name")) : unlink("$folder/$name");
        }
    }

    private function pathWith(string $awk): string
    {
        mkdir($folder = "$this->scratch/$awk");
        symlink("/usr/bin/$awk", "$folder/awk");
        symlink(getenv('JQ') ?: '/usr/bin/jq', "$folder/jq");
        return "$folder:/usr/bin:/bin";
    }
}
