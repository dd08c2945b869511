#if GTK
import RunnelGTKProbe
import XCTest

class WidgetTestCase: XCTestCase {
    override func setUp() async throws { try await Stage.start() }
    override func tearDown() async throws { await Stage.clear() }
}

@MainActor
final class Form: ObservableObject {
    @Published var text = ""
    @Published var isOn = false
    @Published var size = "medium"
    @Published var level = 0.0
}

extension GTKWidget {
    /// Destroys a widget that has no parent.
    func discard() {
        g_object_unref(g_object_ref_sink(object))
    }
}
#endif
