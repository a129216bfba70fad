#include "base/job.h"

#include "base/float_mode.h"
#include "base/pool.h"

const char *cuesta_version(void) { return CUESTA_VERSION; }

void job_begin(Job *job, const cuesta_host *host) {
    *job = (Job){.host = cuesta_default_host(), .stage = "", .stage_to = 1};
    job->callers_float_mode = float_mode_enter();
    if (host && job_read_struct(job, "cuesta_host", &job->host, sizeof job->host, host) &&
        !job->host.allocate != !job->host.release) {
        job_fail(job, CUESTA_BAD_ARGUMENT, "the host has only one of allocate and release; give both or neither");
    }
    job->wide = !job->host.baseline_cpu && CPU_IS_WIDE();
}

cuesta_status job_end(Job *job, cuesta_error *error) {
    pool_stop(job);
    scratch_release(job, NULL);
    scratch_free_spares(job);
    float_mode_leave(job->callers_float_mode);
    if (error) {
        *error = job->error;
    }
    return job->error.status;
}

bool job_fail(Job *job, cuesta_status status, const char *format, ...) {
    if (job_ok(job)) {
        va_list arguments;
        va_start(arguments, format);
        text_format_list(job->error.message, sizeof job->error.message, format, arguments);
        va_end(arguments);
        job->error.status = status;
    }
    return false;
}

void job_warn(Job *job, const char *format, ...) {
    if (job_ok(job) && job->host.warn) {
        char message[sizeof job->error.message];
        va_list arguments;
        va_start(arguments, format);
        text_format_list(message, sizeof message, format, arguments);
        va_end(arguments);
        job->host.warn(job->host.user, message);
    }
}

bool job_progress(Job *job, float done) {
    float overall = job->stage_from + (job->stage_to - job->stage_from) * done;
    if (job_ok(job) && job->host.progress && job->host.progress(job->host.user, job->stage, overall)) {
        job_fail(job, CUESTA_CANCELLED, "cancelled during %s", job->stage);
    }
    return job_ok(job);
}

bool job_read_struct(Job *job, const char *type, void *ours, size_t our_size, const void *theirs) {
    uint32_t their_size = 0;
    if (theirs) {
        memcpy(&their_size, theirs, sizeof their_size);
    }
    if (their_size <= sizeof their_size || their_size > 4096) {
        return job_fail(job, CUESTA_BAD_ARGUMENT, "a %s is missing or has no struct_size; start from its default",
                        type);
    }
    memcpy(ours, theirs, their_size < our_size ? their_size : our_size);
    return true;
}
