/* Asks for the smallest stack in a program whose thread-local data is larger than that. */
#include <gori.h>
#include <stdio.h>

static _Thread_local volatile char locals[1 << 20];

static int64_t touch_locals(uint64_t token) {
    return locals[sizeof locals - 1] = (char)token;
}

int main(void) {
    gori_thread_options options = {.size = sizeof options, .stack_size = 1};
    gori_thread *thread;
    int64_t result = 0;
    int32_t error = gori_thread_start(&options, touch_locals, 7, &thread);
    if (!error) error = gori_thread_join(thread, &result);
    printf("%s %d\n", gori_error_name(error), (int)result);
    return 0;
}
