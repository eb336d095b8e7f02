<?php

/** @generate-class-entries */

namespace BashBox\Network {

    /**
     * What scripts and commands may do on the network. With no prefix, every request is denied.
     *
     * @strict-properties
     */
    final readonly class NetworkConfig
    {
        /** @var list<string> */
        public readonly array $allowedUrlPrefixes;
        /** @var list<string> */
        public readonly array $allowedMethods;
        public readonly bool $denyPrivateRanges;
        public readonly int $maxResponseSize;
        public readonly int $maxRedirects;
        public readonly int $timeout;
        public readonly bool $dangerouslyAllowFullInternetAccess;
        public readonly int $maxRequests;
        public readonly int $maxUploadSize;
        public readonly ?string $caBundle;
        /** @var array<string, array<string, string>> */
        public readonly array $secretHeaders;

        /**
         * @param list<string> $allowedUrlPrefixes matched by origin and by whole path segments
         * @param list<string> $allowedMethods
         * @param int $maxResponseSize bytes of one body, after decompression
         * @param int $timeout seconds for a request with all its redirects; 0 stands for the default
         * @param bool $dangerouslyAllowFullInternetAccess allows any method and URL, but no private address
         * @param int $maxRequests requests of one script, redirects included
         * @param int $maxUploadSize bytes of all the request bodies of one script
         * @param string|null $caBundle a PEM file of the host with the authorities to trust
         * @param array<string, array<string, string>> $secretHeaders by URL prefix, headers that no script sees
         */
        public function __construct(
            array $allowedUrlPrefixes = [],
            array $allowedMethods = ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"],
            bool $denyPrivateRanges = true,
            int $maxResponseSize = 10485760,
            int $maxRedirects = 20,
            int $timeout = 30,
            bool $dangerouslyAllowFullInternetAccess = false,
            int $maxRequests = 1000,
            int $maxUploadSize = 67108864,
            ?string $caBundle = null,
            #[\SensitiveParameter] array $secretHeaders = [],
        ) {}

        /** @return array<string, mixed> the settings, with the secret headers reduced to their prefixes */
        public function __debugInfo(): array {}
    }

    /**
     * HTTP and HTTPS under a NetworkConfig. Requests share no connection, name or cookie.
     *
     * @strict-properties
     * @not-serializable
     */
    final readonly class SecureHttpClient
    {
        public function __construct(NetworkConfig $networkConfig = new NetworkConfig()) {}

        /**
         * An HTTP error status is returned like any other.
         *
         * @param array<string, string> $headers
         * @return array{statusCode: int, headers: array<string, string>, body: string} with lower-case header names
         * @throws Exceptions\NetworkAccessDeniedException
         * @throws Exceptions\ResponseTooLargeException
         * @throws \RuntimeException with libcurl's error number as its code
         */
        public function request(
            string $method,
            string $url,
            array $headers = [],
            string $body = "",
            bool $followRedirects = true,
        ): array {}
    }

    /**
     * The checks of a NetworkConfig alone; they look up no name and open no connection.
     *
     * @strict-properties
     * @not-serializable
     */
    final readonly class AllowList
    {
        public function __construct(NetworkConfig $networkConfig) {}

        /** @throws Exceptions\NetworkAccessDeniedException */
        public function validateRequest(string $method, string $url): void {}

        /** @throws Exceptions\NetworkAccessDeniedException */
        public function validateConnectedIp(string $ip, string $url): void {}
    }

    /**
     * Counts and checks the redirects of one request.
     *
     * @strict-properties
     * @not-serializable
     */
    final class ValidatedRedirects
    {
        private readonly AllowList $allowList;
        private readonly int $maxRedirects;
        private int $followed;

        public function __construct(AllowList $allowList, int $maxRedirects) {}

        /**
         * @throws Exceptions\NetworkAccessDeniedException
         * @throws \RuntimeException with code 47 for one redirect too many
         */
        public function validate(string $method, string $fromUrl, string $toUrl): void {}
    }
}

namespace BashBox\Network\Exceptions {

    final class NetworkAccessDeniedException extends \RuntimeException {}

    final class ResponseTooLargeException extends \RuntimeException {}
}
