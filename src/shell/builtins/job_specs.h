/* Names for jobs: %1, %%, %+, %-, %prefix and %?text. */
#ifndef BB_JOB_SPECS_H
#define BB_JOB_SPECS_H

#include "shell/jobs.h"

/* `jobs` may be NULL. Returns NULL after reporting that there is no such job. */
bb_job *bb_job_by_spec(bb_call *call, bb_jobs *jobs, bb_str spec);

#endif
