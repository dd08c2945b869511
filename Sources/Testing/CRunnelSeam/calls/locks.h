// Mutexes, spin locks, read-write locks and condition variables.

static intptr_t condition_waiters;

void seam_count_condition_waiters(intptr_t change) { __atomic_fetch_add(&condition_waiters, change, __ATOMIC_SEQ_CST); }

// A recursive mutex records its owner, but many threads take turns to stand in for the main one. So the mutexes that
// the main thread holds are listed, and their owner is changed to each stand-in in turn, and in between to the real
// main thread. Only a mutex's holder changes the list.
enum { most_main_mutexes = 256 };
static pthread_mutex_t *main_mutexes[most_main_mutexes];
static int main_mutex_count;

void seam_set_place(void *queue, bool is_main) {
    for (int index = 0; is_main != here.is_main && index < LOAD(main_mutex_count); index++) {
        seam_set_mutex_owner(main_mutexes[index], is_main ? thread_id() : getpid());
    }
    here.queue = queue;
    here.is_main = is_main;
}

void seam_forget_place(void) { here = (thread_state){.thread = here.thread, .hidden_locks = here.hidden_locks}; }

static int did_lock(pthread_mutex_t *mutex, int error) {
    if (error || !here.is_main || !here.thread || seam_mutex_depth(mutex) != 1) return error;
    int count = LOAD(main_mutex_count);
    if (count < most_main_mutexes) {
        STORE(main_mutexes[count], mutex);
        STORE(main_mutex_count, count + 1);
    }
    return 0;
}

static int take_mutex(pthread_mutex_t *mutex);

INTERPOSE(int, pthread_mutex_lock, pthread_mutex_t *mutex) {
    if (!here.thread) return REAL(pthread_mutex_lock)(mutex);
    POINT(lock, mutex);
    return take_mutex(mutex);
}
static int take_mutex(pthread_mutex_t *mutex) {
    if (seam_mutex_owner(mutex) && !(seam_mutex_depth(mutex) && seam_mutex_owner(mutex) == thread_id())) {
        (void)TAKEN(wait_lock, mutex, seam_lock_kind_mutex, NULL);
    }
    return did_lock(mutex, REAL(pthread_mutex_lock)(mutex));
}
INTERPOSE(int, pthread_mutex_trylock, pthread_mutex_t *mutex) {
    POINT(lock, mutex);
    return did_lock(mutex, REAL(pthread_mutex_trylock)(mutex));
}
INTERPOSE(int, pthread_mutex_unlock, pthread_mutex_t *mutex) {
    POINT(unlock, mutex);
    for (int count = LOAD(main_mutex_count), index = count - 1; index >= 0; index--) {
        if (LOAD(main_mutexes[index]) != mutex) continue;
        if (seam_mutex_depth(mutex) == 1 && seam_mutex_owner(mutex) == thread_id()) {
            STORE(main_mutexes[index], main_mutexes[count - 1]);
            STORE(main_mutex_count, count - 1);
        }
        break;
    }
    int error = REAL(pthread_mutex_unlock)(mutex);
    POINT(unlocked, mutex);
    return error;
}
INTERPOSE(int, pthread_mutex_timedlock, pthread_mutex_t *mutex, const struct timespec *deadline) {
    if (!seam_current()) return REAL(pthread_mutex_timedlock)(mutex, deadline);
    POINT(lock, mutex);
    return TAKEN(wait_lock, mutex, seam_lock_kind_mutex, deadline) ? ETIMEDOUT : take_mutex(mutex);
}

// A spin lock does not know its holder, who may have been overtaken.
INTERPOSE(int, pthread_spin_lock, pthread_spinlock_t *lock) {
    if (!here.thread) return REAL(pthread_spin_lock)(lock);
    POINT(lock, lock);
    while (pthread_spin_trylock(lock)) POINT(yield, lock);
    return 0;
}

// Swift's `Mutex` is taken inline, and calls this only if it has to wait.
INTERPOSE(SWIFT void, $s15Synchronization12_MutexHandleV9_lockSlowyys6UInt32VF, uint32_t id, SELF void *futex) {
    (void)TAKEN(wait_lock, futex, seam_lock_kind_futex, NULL);
    REAL($s15Synchronization12_MutexHandleV9_lockSlowyys6UInt32VF)(id, futex);
}

INTERPOSE(int, pthread_rwlock_rdlock, pthread_rwlock_t *lock) {
    POINT(lock, lock);
    if (seam_rwlock_writer(lock)) (void)TAKEN(wait_lock, lock, seam_lock_kind_reading, NULL);
    return REAL(pthread_rwlock_rdlock)(lock);
}
INTERPOSE(int, pthread_rwlock_wrlock, pthread_rwlock_t *lock) {
    POINT(lock, lock);
    if (seam_rwlock_writer(lock) || seam_rwlock_has_readers(lock)) (void)TAKEN(wait_lock, lock, seam_lock_kind_writing, NULL);
    return REAL(pthread_rwlock_wrlock)(lock);
}
INTERPOSE(int, pthread_rwlock_unlock, pthread_rwlock_t *lock) {
    POINT(unlock, lock);
    int error = REAL(pthread_rwlock_unlock)(lock);
    POINT(unlocked, lock);
    return error;
}

INTERPOSE(int, pthread_cond_wait, pthread_cond_t *condition, pthread_mutex_t *mutex) {
    bool is_met;
    if (TAKEN(wait_condition, condition, mutex, NULL, __builtin_return_address(0), &is_met)) return take_mutex(mutex);
    return REAL(pthread_cond_wait)(condition, mutex);
}
INTERPOSE(int, pthread_cond_timedwait, pthread_cond_t *condition, pthread_mutex_t *mutex, const struct timespec *end) {
    bool is_met;
    if (TAKEN(wait_condition, condition, mutex, end, __builtin_return_address(0), &is_met)) {
        return take_mutex(mutex) ?: is_met ? 0 : ETIMEDOUT;
    }
    return REAL(pthread_cond_timedwait)(condition, mutex, end);
}

static bool wakes_simulated_thread(pthread_cond_t *condition, bool wakes_all) {
    if (!__atomic_load_n(&condition_waiters, __ATOMIC_SEQ_CST)) return false;
    void *thread = seam_enter(NULL);
    bool woke = hooks.signal_condition(condition, wakes_all);
    seam_enter(thread);
    if (woke) did_change(condition);
    return woke;
}
INTERPOSE(int, pthread_cond_signal, pthread_cond_t *condition) {
    if (wakes_simulated_thread(condition, false)) return POINT(signal, condition), 0;
    if (here.thread && seam_condition_has_waiters(condition)) (void)TAKEN(woke_real_thread, __builtin_return_address(0));
    return REAL(pthread_cond_signal)(condition);
}
INTERPOSE(int, pthread_cond_broadcast, pthread_cond_t *condition) {
    bool woke = wakes_simulated_thread(condition, true);
    if (here.thread && seam_condition_has_waiters(condition)) (void)TAKEN(woke_real_thread, __builtin_return_address(0));
    int error = REAL(pthread_cond_broadcast)(condition);
    if (woke) POINT(signal, condition);
    return error;
}
