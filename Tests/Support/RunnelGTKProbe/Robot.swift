#if GTK
import Foundation
import RunnelGTK
import RunnelTesting

/// Presses real keys and buttons, through xdotool.
///
/// It expects a display with no window manager, such as Xvfb, where a window opens in the top left corner and keys go to
/// the window under the pointer.
@MainActor
package enum Robot {
    package static func click(_ target: GTKWidget, times: Int = 1) async throws {
        try await point(at: target, then: ["click", "--repeat", "\(times)", "--delay", "10", "1"])
    }

    /// Clicks with a key held, such as `ctrl`.
    package static func click(_ target: GTKWidget, holding key: String) async throws {
        try await point(at: target, then: ["keydown", key, "click", "1", "keyup", key])
    }

    /// Turns the wheel downwards over `target`.
    package static func scroll(_ target: GTKWidget, notches: Int) async throws {
        try await point(at: target, then: ["click", "--repeat", "\(notches)", "--delay", "5", "5"])
    }

    package static func point(at target: GTKWidget, then action: [String] = []) async throws {
        try await target.waitForFrames()
        let centre = centre(of: target)
        try await run(["mousemove", "\(Int(centre.x))", "\(Int(centre.y))"] + action)
    }

    /// Waits for another program's window, and moves the pointer into it.
    package static func pointAtWindow(of process: Process) async throws {
        let window = [
            "search", "--sync", "--onlyvisible", "--all", "--pid", "\(process.processIdentifier)", "--name", ".",
        ]
        try await run(window + ["mousemove", "--window", "%1", "400", "300"])
    }

    package static func type(_ text: String) async throws {
        try await run(["type", "--", text])
    }

    /// Presses each of `keys`, such as `ctrl+a`, in turn.
    package static func press(_ keys: String...) async throws {
        try await run(["key"] + keys)
    }

    private static func centre(of target: GTKWidget) -> (x: Double, y: Double) {
        let native = gtk_widget_get_native(target.widget)
        var (x, y, left, top): (Double, Double, Double, Double) = (0, 0, 0, 0)
        let (width, height) = (gtk_widget_get_width(target.widget), gtk_widget_get_height(target.widget))
        gtk_widget_translate_coordinates(
            target.widget, UnsafeMutablePointer(native), Double(width) / 2, Double(height) / 2, &x, &y)
        gtk_native_get_surface_transform(native, &left, &top)
        // A drop-down's list is a surface of its own, placed relative to the window's.
        if let surface = gtk_native_get_surface(native),
            g_type_is_a(runnel_type_of(.init(surface)), gdk_popup_get_type()) != 0
        {
            left += Double(gdk_popup_get_position_x(surface))
            top += Double(gdk_popup_get_position_y(surface))
        }
        return (x + left, y + top)
    }

    private static func run(_ arguments: [String]) async throws {
        let process = try Process.run(URL(fileURLWithPath: "/usr/bin/env"), arguments: ["xdotool"] + arguments)
        try await waitUntil(timeout: .seconds(30)) { !process.isRunning }
        guard process.terminationStatus == 0 else {
            throw ProbeFailure(description: "xdotool ended with status \(process.terminationStatus). Is it installed?")
        }
    }
}
#endif
