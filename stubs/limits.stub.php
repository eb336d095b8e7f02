<?php

/** @generate-class-entries */

namespace BashBox;

/**
 * The limits of a run. Reaching one is allowed; passing it throws ExecutionLimitException, but for the two of the
 * filesystem, which give "No space left on device". docs/limits.md says what each one counts.
 *
 * @strict-properties
 */
final readonly class Limits
{
    public readonly int $maxCallDepth;
    public readonly int $maxCommandCount;
    public readonly int $maxLoopIterations;
    public readonly int $maxGlobOperations;
    public readonly int $maxOutputSize;
    public readonly int $maxStringLength;
    public readonly int $maxSubstitutionDepth;
    public readonly int $maxBraceExpansionResults;
    public readonly int $maxArrayElements;
    public readonly int $maxFileDescriptors;
    public readonly int $maxSedIterations;
    public readonly int $maxInputSize;
    public readonly int $maxTokens;
    public readonly int $maxAstDepth;
    public readonly int $maxHereDocSize;
    public readonly int $maxPipelineDepth;
    public readonly int $maxFilesystemBytes;
    public readonly int $maxFilesystemFiles;
    public readonly int $maxExecutionTimeMs;
    public readonly int $maxMemoryBytes;

    /** @throws \ValueError for a negative limit */
    public function __construct(
        int $maxCallDepth = 100,
        int $maxCommandCount = 10000,
        int $maxLoopIterations = 10000,
        int $maxGlobOperations = 100000,
        int $maxOutputSize = 10485760,
        int $maxStringLength = 10485760,
        int $maxSubstitutionDepth = 50,
        int $maxBraceExpansionResults = 10000,
        int $maxArrayElements = 100000,
        int $maxFileDescriptors = 1024,
        int $maxSedIterations = 100000,
        int $maxInputSize = 1048576,
        int $maxTokens = 100000,
        int $maxAstDepth = 500,
        int $maxHereDocSize = 1048576,
        int $maxPipelineDepth = 100,
        int $maxFilesystemBytes = 67108864,
        int $maxFilesystemFiles = 10000,
        int $maxExecutionTimeMs = 60000,
        int $maxMemoryBytes = 268435456,
    ) {}
}
