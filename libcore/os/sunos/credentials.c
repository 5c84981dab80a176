#include "os/ipc.h"
#include "os/posix/error.h"

#include <ucred.h>

int32_t gori__os_peer_credentials(os_descriptor socket, os_credentials *out_credentials) {
    ucred_t *peer = NULL;
    *out_credentials = (os_credentials){-1, -1, -1};
    /* EINVAL says that it is connected, but has recorded none. */
    if (getpeerucred(socket, &peer) < 0) return errno == EINVAL ? GORI_OK : os_last_error();
    /* Each is -1 if it is hidden, as in another zone. */
    uid_t user = ucred_geteuid(peer);
    gid_t group = ucred_getegid(peer);
    *out_credentials = (os_credentials){ucred_getpid(peer), user == (uid_t)-1 ? -1 : (int64_t)user,
                                        group == (gid_t)-1 ? -1 : (int64_t)group};
    ucred_free(peer);
    return GORI_OK;
}
