/* Rules of Winsock that Wine does not have. Each case stands between the library and some calls. */
#include "core/ipc_passing.h"
#include "native.h"
#include "support/sockets.h"

typedef void (*any_function)(void);

/* Only the library's own calls go to the replacement. */
static void intercept(const char *name, any_function replacement) {
    any_function real = (any_function)GetProcAddress(GetModuleHandleW(L"ws2_32.dll"), name);
    char *library = (char *)GetModuleHandleW(L"gori-1.dll");
    CHECK(real && library);
    const IMAGE_DOS_HEADER *start = (void *)library;
    const IMAGE_NT_HEADERS *headers = (void *)(library + start->e_lfanew);
    IMAGE_DATA_DIRECTORY imports = headers->OptionalHeader.DataDirectory[IMAGE_DIRECTORY_ENTRY_IAT];
    any_function *slot = (void *)(library + imports.VirtualAddress);
    for (size_t left = imports.Size / sizeof *slot; *slot != real; slot++) CHECK(--left);
    DWORD protection;
    CHECK(VirtualProtect((void *)slot, sizeof *slot, PAGE_EXECUTE_READWRITE, &protection));
    *slot = replacement;
}

/* Winsock takes a handle that it is shown for one of its sockets, until closesocket. */
static SOCKET shown = INVALID_SOCKET;

static int WSAAPI copy_and_remember(SOCKET socket, DWORD process, WSAPROTOCOL_INFOW *out_protocol) {
    shown = socket;
    return WSADuplicateSocketW(socket, process, out_protocol);
}

static int WSAAPI answer_from_memory(SOCKET socket, int level, int name, char *out_value,
                                     int *size) {
    if (getsockopt(socket, level, name, out_value, size) == 0) return 0;
    return socket == shown && name == SO_TYPE ? 0 : SOCKET_ERROR;
}

static int WSAAPI close_and_forget(SOCKET socket) {
    if (socket == shown) shown = INVALID_SOCKET;
    if (closesocket(socket) != 0) CHECK(CloseHandle((HANDLE)socket));
    return 0;
}

TEST(handle_that_brought_a_socket_is_closed_through_winsock) {
    gori_loop *loop = test_loop();
    intercept("WSADuplicateSocketW", (any_function)copy_and_remember);
    intercept("getsockopt", (any_function)answer_from_memory);
    intercept("closesocket", (any_function)close_and_forget);
    pass_a_listener(loop, open_channel(loop, 1));
    CHECK_EQUAL(shown, INVALID_SOCKET);
    test_loop_free(loop);
}

/* As when bytes are still unsent. */
static int WSAAPI close_unless_it_lingers(SOCKET socket) {
    struct linger found = {0};
    int size = sizeof found;
    getsockopt(socket, SOL_SOCKET, SO_LINGER, (char *)&found, &size);
    if (!found.l_onoff || !found.l_linger) return closesocket(socket);
    WSASetLastError(WSAEWOULDBLOCK);
    return SOCKET_ERROR;
}

TEST(socket_that_was_told_to_linger_still_closes) {
    gori_loop *loop = test_loop();
    int peer;
    gori_id stream = test_tcp_with_peer(loop, &peer);
    const struct linger minute = {.l_onoff = 1, .l_linger = 60};
    OK(gori_socket_set_raw_option(loop, stream, SOL_SOCKET, SO_LINGER, &minute, sizeof minute));
    intercept("closesocket", (any_function)close_unless_it_lingers);
    OK(gori_handle_close(loop, stream));
    EXPECT(loop, GORI_EVENT_CLOSED, stream);
    test_await_descriptor(peer, POLLIN);
    char byte;
    CHECK_EQUAL(test_receive(peer, &byte, 1, 0), 0);
    test_close_descriptor(peer);
    test_loop_free(loop);
}

static int granted_backlog;

/* A negative one is a hint, which alone can ask for more than 200. */
static int WSAAPI note_backlog(SOCKET socket, int backlog) {
    granted_backlog = backlog < 0 ? -backlog : backlog > 200 ? 200 : backlog;
    return listen(socket, backlog);
}

TEST(long_backlog_is_not_cut_to_winsocks_usual_one) {
    gori_loop *loop = test_loop();
    intercept("listen", (any_function)note_backlog);
    const uint32_t asked[] = {1, 200, 201, 4096, UINT32_MAX, 0};
    const int granted[] = {1, 200, 201, 4096, 65535, 65535};
    const gori_address local = test_address("127.0.0.1", 0);
    for (size_t i = 0; i < COUNT_OF(asked); i++) {
        gori_id socket = OK(gori_tcp_new(loop, GORI_FAMILY_IPV4, test_ignore, 0));
        OK(gori_socket_bind(loop, socket, &local, 0));
        OK(gori_stream_listen(loop, socket, asked[i]));
        CHECK_EQUAL(granted_backlog, granted[i]);
        test_close_descriptor(test_dial(test_port(loop, socket)));
    }
    test_loop_free(loop);
}
