/* Who and where a script is told that it is. None of it comes from the host. */
#ifndef BB_IDENTITY_H
#define BB_IDENTITY_H

#define BB_USER_NAME "user" /* also the name of its only group */
#define BB_HOST_NAME "localhost"

#endif
