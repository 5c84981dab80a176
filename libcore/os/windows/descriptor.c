#include "os/descriptor.h"

#include "os/readiness.h"
#include "os/windows/device.h"
#include "os/windows/winsock.h"

#include <io.h>
#include <stdlib.h>

int32_t gori__os_descriptor_from(int64_t number, os_descriptor *out_descriptor) {
    DWORD flags;
    /* Windows ignores a handle's two low bits, so that other numbers would pass for it. */
    if (number <= 0 || number > INT32_MAX || number % 4) return GORI_EBADF;
    if (!GetHandleInformation(os_handle((os_descriptor)number), &flags)) return GORI_EBADF;
    *out_descriptor = (os_descriptor)number;
    return GORI_OK;
}

#ifdef _UCRT
static void tolerate(const wchar_t *expression, const wchar_t *function, const wchar_t *file,
                     unsigned line, uintptr_t reserved) {
    (void)expression, (void)function, (void)file, (void)line, (void)reserved;
}
#endif

static int64_t handle_of_c_descriptor(int number) {
#ifdef _UCRT /* It ends the process if the number is not open. */
    _invalid_parameter_handler earlier = _set_thread_local_invalid_parameter_handler(tolerate);
    intptr_t handle = _get_osfhandle(number);
    _set_thread_local_invalid_parameter_handler(earlier);
    return handle;
#else
    return _get_osfhandle(number);
#endif
}

int64_t gori__os_standard_descriptor(uint32_t which) {
    static const DWORD names[] = {STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE};
    if (which >= COUNT_OF(names)) return handle_of_c_descriptor((int)which);
    return os_descriptor_of(GetStdHandle(names[which]));
}

/* A non-blocking one stays open if it would have to linger. Its bytes still go without that. */
static void close_socket(os_descriptor descriptor) {
    if (os_socket_status(closesocket(os_socket(descriptor))) != GORI_EAGAIN) return;
    const struct linger off = {0};
    gori__os_set_raw_option(descriptor, SOL_SOCKET, SO_LINGER, &off, sizeof off);
    closesocket(os_socket(descriptor));
}

void gori__os_close(os_descriptor descriptor) {
    if (descriptor == OS_NO_DESCRIPTOR) return;
    os_device *device = gori__os_device_take(descriptor);
    if (device) {
        device->type->close(device);
    } else if (gori__os_is_socket(descriptor)) {
        close_socket(descriptor);
    } else {
        CloseHandle(os_handle(descriptor));
    }
}

void gori__os_dismiss(os_descriptor descriptor) {
    os_device *device = gori__os_device_find(descriptor);
    if (device && device->type->dismiss) device->type->dismiss(gori__os_device_take(descriptor));
}

/* Windows cannot be asked about a socket, so gori__os_socket_admit makes each non-blocking. */
bool gori__os_is_blocking(os_descriptor descriptor) {
    os_device *device = gori__os_device_find(descriptor);
    if (device) return device->type->is_blocking && device->type->is_blocking(device);
    return !gori__os_is_socket(descriptor);
}

int32_t gori__os_set_nonblocking(os_descriptor descriptor) {
    u_long on = 1;
    return os_socket_status(ioctlsocket(os_socket(descriptor), (long)FIONBIO, &on));
}

bool gori__os_is_readable(os_descriptor descriptor) {
    if (gori__os_is_socket(descriptor)) return gori__os_readiness(descriptor, GORI_POLL_READABLE);
    /* A file always is. A pipe is asked through the device that gori__os_reopen makes of it. */
    DWORD type =
        gori__os_device_find(descriptor) ? FILE_TYPE_UNKNOWN : GetFileType(os_handle(descriptor));
    if (type != FILE_TYPE_UNKNOWN) return type != FILE_TYPE_PIPE;
    HANDLE waitable = gori__os_waitable(descriptor, GORI_DIRECTION_READ);
    return !waitable || WaitForSingleObject(waitable, 0) != WAIT_TIMEOUT;
}
