<?php

/** @generate-class-entries */

namespace BashBox\Commands;

final class Getopt
{
    /**
     * Splits arguments into options and operands, by GNU's rules.
     *
     * @param list<string> $args
     * @param string $short the letters, with ":" after one that takes an argument; a leading "+" stops at an operand
     * @param array<string, array{string, bool|null}> $long for each name, its key and whether it takes an argument
     *        (null: only after "=")
     * @param bool $numbers whether "-1" is an operand
     * @return array{list<array{string, string}>, list<string>} each key with its argument, and the operands
     * @throws \InvalidArgumentException
     */
    public static function parse(array $args, string $short, array $long = [], bool $numbers = false): array {}
}
