#if GTK
import Foundation
import RunnelGTK

/// A drawing area that shows the latest of `values`.
@MainActor
func drawing<Value>(
    of values: some Publisher<Value, Never>, draw: @escaping @MainActor (Value, Canvas) -> Void
) -> GTKWidget {
    let area = GTKWidget(gtk_drawing_area_new())
    let painter = Painter()
    gtk_drawing_area_set_draw_func(
        area.pointer(),
        { area, cairo, width, height, painter in
            let canvas = Canvas(area: GTKWidget(area!), cairo: cairo, width: Double(width), height: Double(height))
            Unmanaged<Painter>.fromOpaque(painter!).takeUnretainedValue().paint?(canvas)
        },
        Unmanaged.passRetained(painter).toOpaque(),
        { Unmanaged<Painter>.fromOpaque($0!).release() })
    return area.binding(
        values,
        to: area.binder { _, value in
            painter.paint = { draw(value, $0) }
            gtk_widget_queue_draw(area.widget)
        })
}

@MainActor
private final class Painter {
    var paint: (@MainActor (Canvas) -> Void)?
}

/// The few strokes of Cairo that the charts need.
@MainActor
struct Canvas {
    fileprivate let area: GTKWidget
    fileprivate let cairo: OpaquePointer?
    let width: Double
    let height: Double

    /// The colour that the style sheet gives the area's text.
    var foreground: GdkRGBA {
        var colour = GdkRGBA()
        gtk_style_context_get_color(gtk_widget_get_style_context(area.widget), &colour)
        return colour
    }

    func stroke(through points: [CGPoint], in colour: GdkRGBA, lineWidth: Double) {
        trace(points, in: colour)
        cairo_set_line_width(cairo, lineWidth)
        cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND)
        cairo_stroke(cairo)
    }

    func fill(_ outline: [CGPoint], in colour: GdkRGBA, opacity: Float) {
        var colour = colour
        colour.alpha *= opacity
        trace(outline, in: colour)
        cairo_fill(cairo)
    }

    func dot(at centre: CGPoint, radius: Double, in colour: GdkRGBA) {
        trace([], in: colour)
        cairo_arc(cairo, centre.x, centre.y, radius, 0, 2 * .pi)
        cairo_fill(cairo)
    }

    func text(_ text: String, centredOn centre: CGPoint) {
        let layout = gtk_widget_create_pango_layout(area.widget, text)
        defer { g_object_unref(UnsafeMutableRawPointer(layout)) }
        var (width, height): (Int32, Int32) = (0, 0)
        pango_layout_get_pixel_size(layout, &width, &height)
        trace([CGPoint(x: centre.x - Double(width) / 2, y: centre.y - Double(height) / 2)], in: foreground)
        pango_cairo_show_layout(cairo, layout)
    }

    private func trace(_ points: [CGPoint], in colour: GdkRGBA) {
        withUnsafePointer(to: colour) { gdk_cairo_set_source_rgba(cairo, $0) }
        cairo_new_path(cairo)
        for point in points { cairo_line_to(cairo, point.x, point.y) }
    }
}
#endif
