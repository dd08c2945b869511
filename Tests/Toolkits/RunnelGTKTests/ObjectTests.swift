#if GTK
import RunnelGTKProbe
import XCTest

final class ObjectTests: WidgetTestCase {
    @MainActor
    func testASignalIsConnectedOnlyWhileSubscribed() async {
        let button = GTKButton(gtk_button_new())
        let clicked = g_signal_lookup("clicked", gtk_button_get_type())
        let clicks = button.clicks
        XCTAssertEqual(g_signal_has_handler_pending(button.object, clicked, 0, 1), 0)
        let recorder = clicks.record()
        XCTAssertEqual(g_signal_has_handler_pending(button.object, clicked, 0, 1), 1)
        recorder.cancel()
        XCTAssertEqual(g_signal_has_handler_pending(button.object, clicked, 0, 1), 0)
        button.discard()
    }

    @MainActor
    func testASignalsArgumentsArriveInOrderAndWaitForDemand() async {
        let names = gtk_string_list_new(nil)!
        let insertions = GTKObject(names).signal("items-changed") { $0.argument(0, as: Int.self) }
        let recorder = insertions.record(demand: .max(1))
        for name in ["a", "b", "c"] { gtk_string_list_append(names, name) }
        XCTAssertEqual(recorder.values, [0])
        recorder.request(.unlimited)
        XCTAssertEqual(recorder.values, [0, 1, 2])
        g_object_unref(UnsafeMutableRawPointer(names))
        XCTAssertTrue(recorder.isFinished)
    }

    @MainActor
    func testAReplyStopsAnEvent() async throws {
        let window = try await Stage.show(GTKLabel(gtk_label_new("Unsaved")))
        let requests = window.signal("close-request") { $0.reply(true) }.record()
        gtk_window_close(window.pointer())
        XCTAssertEqual(requests.values.count, 1)
        XCTAssertNotNil(window.widget)
        requests.cancel()
        gtk_window_close(window.pointer())
        try await waitUntil { window.widget == nil }
    }

    @MainActor
    func testPropertiesOfEveryKindAreReadAndWritten() async {
        let label = GTKLabel(gtk_label_new(nil))
        let widths = label.property("width_chars", as: Int.self).publisher.record()
        label.set("width-chars", to: 7)
        label.set("xalign", to: 0.25)
        label.set("justify", to: Int(GTK_JUSTIFY_FILL.rawValue))
        label.set("wrap", to: true)
        XCTAssertEqual(widths.values, [-1, 7])
        XCTAssertEqual(label.value(of: "xalign"), 0.25)
        XCTAssertEqual(gtk_label_get_justify(OpaquePointer(label.widget)), GTK_JUSTIFY_FILL)
        XCTAssertTrue(label.value(of: "wrap"))
        XCTAssertEqual(label.value(of: "tooltip-text"), "")

        let frame = GTKWidget(gtk_frame_new(nil))
        frame.set("child", to: label as GTKObject?)
        XCTAssertEqual(frame.value(of: "child", as: GTKObject?.self), label)
        frame.discard()
    }

    @MainActor
    func testAnyPropertyBindsBothWays() async throws {
        let model = Form()
        let spin = GTKWidget(gtk_spin_button_new_with_range(0, 10, 0.5))
        spin.property("value").bind(to: model, \.level).store(in: spin.bag)

        gtk_spin_button_spin(OpaquePointer(spin.widget), GTK_SPIN_STEP_FORWARD, 0.5)
        XCTAssertEqual(model.level, 0.5)
        model.level = 4
        try await waitUntil { spin.value(of: "value") == 4.0 }
        spin.discard()
    }

    @MainActor
    func testDestroyingAWidgetEndsItsBindingsWhereverTheyAreKept() async {
        let entry = GTKEntry(gtk_entry_new())
        let elsewhere = CancellableBag()
        var cancels = 0
        let source = CurrentValueSubject<String, Never>("kept").handleEvents(receiveCancel: { cancels += 1 })
        source.bind(to: entry.text).store(in: elsewhere)
        source.bind(to: entry.accessibleLabel).store(in: elsewhere)
        source.sink { _ in }.store(in: entry.bag)
        let texts = entry.text.publisher.record()

        entry.discard()
        XCTAssertNil(entry.widget)
        XCTAssertEqual(cancels, 3)
        XCTAssertEqual(texts.values, ["kept"])
        XCTAssertTrue(texts.isFinished)
        withExtendedLifetime(elsewhere) {}
    }

    @MainActor
    func testAHandleIsHarmlessAfterItsWidgetHasGone() async {
        let model = Form()
        model.text = "untouched"
        let entry = GTKEntry(gtk_entry_new())
        entry.discard()

        entry.set("text", to: "late")
        entry.text.bind(to: model, \.text).store(in: entry.bag)
        XCTAssertEqual(entry.value(of: "text"), "")
        XCTAssertEqual(model.text, "untouched")
        XCTAssertTrue(entry.returns.record().isFinished)
    }
}
#endif
