// The engine's only calls to the operating system.

#if canImport(Glibc)
import Glibc
#elseif canImport(Musl)
import Musl
#elseif canImport(Android)
import Android
#elseif os(Windows)
import WinSDK
#endif

/// Identifies the calling thread. It is never zero, and its two low bits are clear: ``DeliveryGate`` keeps flags there.
@inlinable
func currentThread() -> UInt {
    #if canImport(Glibc) || canImport(Android)
    UInt(truncatingIfNeeded: pthread_self())
    #elseif canImport(Musl)
    UInt(bitPattern: pthread_self())
    #elseif os(Windows)
    UInt(GetCurrentThreadId()) << 2
    #else
    #error("Runnel's engine does not know how to identify a thread on this platform.")
    #endif
}

#if canImport(Glibc) && os(Linux)
/// ``currentThread()``, for a thread that is about to send. `thrd_current` is C's other name for `pthread_self`, and
/// nothing else here calls it. So an exploration can intercept it to run other work before a send, at no cost to other
/// programs.
@usableFromInline @_silgen_name("thrd_current")
func sendingThread() -> UInt
#else
@inlinable
func sendingThread() -> UInt { currentThread() }
#endif

/// Gives up the processor for a moment of real time. A simulation would turn `nanosleep` into virtual time.
func nap() {
    #if os(Windows)
    Sleep(1)
    #else
    var span = timeval(tv_sec: 0, tv_usec: 20)
    select(0, nil, nil, nil, &span)
    #endif
}

/// Stops in the debugger, or ends the process if there is none.
@usableFromInline
func stopInDebugger() {
    #if os(Windows)
    DebugBreak()
    #else
    raise(SIGTRAP)
    #endif
}
