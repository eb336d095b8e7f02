/* Compilers merge the loads of neighbouring members, and a processor stalls on a wide load of what narrow stores have
 * just written. In a hot path that can cost more than the work itself. */
#ifndef BB_LOAD_H
#define BB_LOAD_H

/* An integer or a pointer, loaded by itself. */
#define BB_LOAD_ALONE(member)                             \
    ({                                                    \
        __typeof__((void)0, member) bb_loaded = (member); \
        __asm__("" : "+r"(bb_loaded));                    \
        bb_loaded;                                        \
    })

#endif
