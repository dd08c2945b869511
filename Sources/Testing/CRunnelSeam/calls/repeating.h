// What differs from one process to the next: the seed of hashing, and random numbers.

// RunnelSimulation defines this. It returns false if the bytes have to be really random.
extern bool runnel_fill_randomly(void *bytes, size_t count) __attribute__((weak));

// Inlined code reads this, so its layout is part of the standard library's ABI.
extern struct {
    uint64_t seed[2];
    /// Otherwise each set and dictionary mixes in its own address. One that exists keeps its seed, so this may change.
    bool is_deterministic;
} _swift_stdlib_Hashing_parameters;

static bool is_repeating, always_hashes_alike;

void seam_seed_hashing(uint64_t seed, bool is_always_alike) {
    _swift_stdlib_Hashing_parameters.seed[0] = seed, _swift_stdlib_Hashing_parameters.seed[1] = 0;
    always_hashes_alike = _swift_stdlib_Hashing_parameters.is_deterministic |= is_always_alike;
}

bool seam_is_repeating(void) { return LOAD(is_repeating); }

void seam_set_repeating(bool repeats) {
    STORE(is_repeating, repeats);
    STORE(_swift_stdlib_Hashing_parameters.is_deterministic, repeats || always_hashes_alike);
}

static bool fills_from_seed(void *bytes, size_t count) {
    return here.thread && LOAD(is_repeating) && runnel_fill_randomly && runnel_fill_randomly(bytes, count);
}

// `SystemRandomNumberGenerator` ends here.
INTERPOSE(long, syscall, long number, ...) {
    long words[6];
    va_list arguments;
    va_start(arguments, number);
    for (int index = 0; index < 6; index++) words[index] = va_arg(arguments, long);
    va_end(arguments);
    if (number == SYS_getrandom && fills_from_seed((void *)words[0], words[1])) return words[1];
    return REAL(syscall)(number, words[0], words[1], words[2], words[3], words[4], words[5]);
}

INTERPOSE(void, _foundation_uuid_generate_random, unsigned char *bytes) {
    if (!fills_from_seed(bytes, 16)) return REAL(_foundation_uuid_generate_random)(bytes);
    // Version 4, and the variant of RFC 4122.
    bytes[6] = (bytes[6] & 0x0F) | 0x40, bytes[8] = (bytes[8] & 0x3F) | 0x80;
}

// These are not listed for the probe, since only newer versions of glibc have them. Like glibc's, they ask the kernel
// each time.
__attribute__((weak)) void arc4random_buf(void *bytes, size_t count) {
    while (count > 0) {
        long filled = syscall(SYS_getrandom, bytes, count, 0);
        if (filled < 0 && errno != EINTR) abort();
        if (filled > 0) bytes = (char *)bytes + filled, count -= filled;
    }
}

__attribute__((weak)) uint32_t arc4random(void) {
    uint32_t number;
    arc4random_buf(&number, sizeof number);
    return number;
}

__attribute__((weak)) uint32_t arc4random_uniform(uint32_t bound) {
    if (bound < 2) return 0;
    // Without the lowest few, every remainder is as likely.
    uint32_t number;
    do number = arc4random(); while (number < -bound % bound);
    return number % bound;
}
