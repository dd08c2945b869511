#if GTK
import CoreFoundation
import Foundation

/// One loop on the main thread for GTK, the main queue, main-actor tasks and run-loop timers.
///
///     try GTKMainLoop.start()
///     gtk_window_present(makeWindow())
///     GTKMainLoop.run()
///
/// The main run loop owns the thread, and gives GLib a turn each time it is about to sleep. Use this in place of
/// `g_application_run`, from a `main` that is not `async`.
@MainActor
public enum GTKMainLoop {
    /// GTK found no display to open.
    public struct NoDisplayError: LocalizedError {
        /// The cause, and what to do about it.
        public var errorDescription: String? { "Cannot open a display. Check DISPLAY or WAYLAND_DISPLAY." }
    }

    private static var source: GLibSource?

    /// Initialises GTK and lets the main run loop drive it. Calling it again does nothing.
    public static func start() throws(NoDisplayError) {
        guard source == nil else { return }
        guard Thread.isMainThread else {
            fatalError("GTK needs the main thread: start it from a `main` that is not async.")
        }
        // After one failure, GTK reports success to every later call.
        guard gtk_init_check() != 0, gdk_display_get_default() != nil else { throw NoDisplayError() }
        source = GLibSource()
    }

    /// Runs the loop until the last window has been destroyed.
    public static func run() {
        guard source != nil else { fatalError("Call GTKMainLoop.start() before GTKMainLoop.run().") }
        let windows = gtk_window_get_toplevels()!
        let watch = GTKObject(windows).signal("items-changed").sink { CFRunLoopStop(CFRunLoopGetMain()) }
        while g_list_model_get_n_items(windows) > 0 {
            CFRunLoopRun()
        }
        watch.cancel()
    }
}

/// Runs GLib's default context from the main run loop.
@MainActor
private final class GLibSource {
    private let context: OpaquePointer = g_main_context_default()
    private var descriptors: [GPollFD] = []

    /// While the main thread sleeps, this queue waits for what GLib would wait for, and then wakes it.
    private let lookout: DispatchQueue = DispatchQueue(label: "RunnelGTK.lookout", qos: .userInteractive)
    private var isLookoutPosted: Bool = false

    init() {
        guard g_main_context_acquire(context) != 0 else { fatalError("Another thread is running GLib's main context.") }
        // Last among the observers, so that none can give GLib work after it has been asked for some.
        let observer = CFRunLoopObserverCreateWithHandler(nil, CFRunLoopActivity.beforeWaiting.rawValue, true, .max) {
            _, _ in MainActor.assumeIsolated { self.takeTurn() }
        }
        CFRunLoopAddObserver(CFRunLoopGetMain(), observer, kCFRunLoopCommonModes)
    }

    private func takeTurn() {
        recallLookout()
        var priority: Int32 = 0
        g_main_context_prepare(context, &priority)
        let timeout = queryDescriptors(upTo: priority)
        let hadActivity = g_poll(&descriptors, guint(descriptors.count), 0) != 0
        let hasWork = g_main_context_check(context, priority, &descriptors, gint(descriptors.count)) != 0
        if hasWork { g_main_context_dispatch(context) }
        if hasWork || hadActivity {
            // Either may have changed what GLib waits for, so it is asked again before the thread sleeps.
            CFRunLoopWakeUp(CFRunLoopGetMain())
        } else {
            postLookout(timeout: timeout)
        }
    }

    /// Fills `descriptors` and returns the milliseconds until GLib's next deadline, or -1 if it has none.
    private func queryDescriptors(upTo priority: Int32) -> Int32 {
        var timeout: Int32 = 0
        while true {
            let count = Int(g_main_context_query(context, priority, &timeout, &descriptors, gint(descriptors.count)))
            if count == descriptors.count { return timeout }
            descriptors = Array(repeating: GPollFD(), count: count)
        }
    }

    private func postLookout(timeout: Int32) {
        isLookoutPosted = true
        lookout.async { [descriptors] in
            var descriptors = descriptors
            g_poll(&descriptors, guint(descriptors.count), timeout)
            CFRunLoopWakeUp(CFRunLoopGetMain())
        }
    }

    private func recallLookout() {
        guard isLookoutPosted else { return }
        isLookoutPosted = false
        g_main_context_wakeup(context)
        lookout.sync {}
    }
}
#endif
