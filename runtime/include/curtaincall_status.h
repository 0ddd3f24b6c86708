/* How the functions of Curtain Call's runtime report errors. None of them crashes or throws. */
#ifndef CURTAINCALL_STATUS_H
#define CURTAINCALL_STATUS_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef int32_t CcStatus;
enum {
    CC_OK = 0,
    /* A null pointer, or a number that is not finite or is out of range. Nothing was changed.
       A tick also gives it when the hits make too many different popups, but has then done its work. */
    CC_BAD_ARGUMENT = 1,
    /* A file is damaged, or is newer than this runtime. What was loaded before stays in use. */
    CC_BAD_DATA = 2,
    /* A popup needs a word that the atlas lacks. The call has done all its work but for that word. */
    CC_MISSING_WORD = 3,
    /* A fault of the runtime's own, which was caught. */
    CC_FAULT = 4
};

/* The message of this thread's last error, in UTF-8. It is good until the thread's next error. */
const char* cc_last_error(void);

#ifdef __cplusplus
}
#endif

#endif
