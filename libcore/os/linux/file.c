/* Linux's short cuts for the content of files: cached reads, and copies inside the kernel. */
#include "os/posix/file.h"

#include "os/file.h"
#include "os/linux/kernel.h"

#include <stdatomic.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/sendfile.h>
#include <sys/utsname.h>
#include <unistd.h>

/* FICLONE, FICLONERANGE and its argument. The kernel's headers are not always installed. */
#define CLONE_FILE _IOW(0x94, 9, int)
#define CLONE_RANGE _IOW(0x94, 13, clone_range)

typedef struct clone_range {
    int64_t file;
    uint64_t offset;
    uint64_t length; /* 0 for all the rest. */
    uint64_t destination_offset;
} clone_range;

/* Linux 5.9 and 5.10 may answer a cached read with 0 before the end of the file. */
static bool can_report_the_end(void) {
    enum { UNASKED, YES, NO };
    static atomic_int answer;
    if (answer == UNASKED) {
        struct utsname system;
        bool is_sound = uname(&system) == 0 && strncmp(system.release, "5.9.", 4) != 0 &&
                        strncmp(system.release, "5.10.", 5) != 0;
        answer = is_sound ? YES : NO;
    }
    return answer == YES;
}

int64_t gori__os_file_read_cached(os_descriptor file, const gori_buffer *buffers, size_t count,
                                  int64_t offset) {
    /* The offset goes as two words, of which a 64-bit kernel uses the first. */
    long result = syscall(SYS_preadv2, (long)file, buffers, min_size(count, OS_MAX_BUFFERS),
                          (unsigned long)offset, (unsigned long)((uint64_t)offset >> 32),
                          (long)WITHOUT_WAITING);
    if (result == 0 && !can_report_the_end()) return GORI_EAGAIN;
    if (result >= 0) return result;
    return errno == EOPNOTSUPP || errno == ENOSYS || errno == EPERM ? GORI_ENOTSUP : GORI_EAGAIN;
}

int64_t gori__os_file_send(os_descriptor file, int64_t offset, uint64_t length,
                           os_descriptor destination, bool may_share) {
    enum { MOST_AT_ONCE = 1 << 30 };
    size_t size = length < MOST_AT_ONCE ? (size_t)length : MOST_AT_ONCE;
    off_t place = offset;
    off_t *from = offset < 0 ? NULL : &place;

    /* It refuses many pairs, and takes files in /proc for empty. A real error will come again. */
    ssize_t result = may_share ? copy_file_range(file, from, destination, NULL, size, 0) : 0;
    if (result > 0) return result;
    RETRY(result, sendfile(destination, file, from, size));
    return result < 0 && (errno == EINVAL || errno == ENOSYS) ? GORI_ENOTSUP : os_count(result);
}

/*
 * Linux says EINVAL if a partial last block would land inside a longer file, but also of a pair
 * that can never share blocks. A trial past the old end tells which, and overwrites nothing.
 */
static int32_t explain_refusal(os_descriptor file, os_descriptor destination) {
    struct stat original;
    struct stat old;
    if (fstat(file, &original) < 0 || fstat(destination, &old) < 0) return os_last_error();
    if (old.st_size <= original.st_size || old.st_blksize <= 0) return GORI_ENOTSUP;

    uint64_t block = (uint64_t)old.st_blksize;
    clone_range trial = {.file = file,
                         .destination_offset = ((uint64_t)old.st_size + block - 1) / block * block};
    int32_t error = os_status(ioctl(destination, CLONE_RANGE, &trial));
    /* Even one that failed may have made it longer. */
    struct stat now;
    if (fstat(destination, &now) < 0 || now.st_size != old.st_size) {
        gori__os_file_truncate(destination, old.st_size);
    }
    if (!error) return GORI_EINVAL;
    return error == GORI_EINVAL ? GORI_ENOTSUP : error;
}

int32_t gori__os_file_clone(os_descriptor file, os_descriptor destination) {
    if (ioctl(destination, CLONE_FILE, file) == 0) return GORI_OK;
    if (errno == EINVAL) return explain_refusal(file, destination);
    return errno == ENOTTY ? GORI_ENOTSUP : os_last_error();
}
