#if GTK
import Foundation
import RunnelGTKProbe
import XCTest

final class ControlTests: WidgetTestCase {
    @MainActor
    func testEachKindOfEntryBindsBothWaysAndKeepsItsCaret() async throws {
        for pointer in [gtk_entry_new(), gtk_search_entry_new(), gtk_password_entry_new()] {
            let model = Form()
            model.text = "Lndn"
            let entry = GTKEntry(pointer!)
            entry.text.bind(to: model, \.text).store(in: entry.bag)
            let (texts, returns) = (model.$text.record(), entry.returns.record())
            try await Stage.show(entry, width: 300, height: 40)

            try await Robot.click(entry)
            try await Robot.press("Home", "Right", "o", "Right", "Right", "o", "Return")
            try await waitUntil { returns.values.count == 1 }
            XCTAssertEqual(texts.values, ["Lndn", "Londn", "London"])

            model.text = "São Paulo"
            try await waitUntil { entry.value(of: "text") == "São Paulo" }
            XCTAssertEqual(texts.values.count, 4)
            Stage.clear()
        }
    }

    @MainActor
    func testASpinButtonAndABareTextReportTheirTextAndReturn() async throws {
        for pointer in [gtk_spin_button_new_with_range(0, 100, 1), gtk_text_new()] {
            let entry = GTKEntry(pointer!)
            let (texts, returns) = (entry.text.publisher.record(), entry.returns.record())
            try await Stage.show(entry, width: 300, height: 40)

            try await Robot.click(entry)
            try await Robot.press("ctrl+a", "7", "Return")
            try await waitUntil { returns.values.count == 1 }
            XCTAssertEqual(texts.values.last, "7")
            Stage.clear()
            try await waitUntil { returns.isFinished }
            XCTAssertTrue(entry.returns.record().isFinished)
        }
    }

    /// It is never given the focus, since GTK 4.8 leaves a timer running when such a label is destroyed.
    @MainActor
    func testAnEditableLabelReportsReturn() async {
        let entry = GTKEntry(gtk_editable_label_new("Name"))
        let returns = entry.returns.record()
        var text = GValue()
        g_value_init_from_instance(&text, UnsafeMutableRawPointer(gtk_editable_get_delegate(entry.pointer())))
        g_signal_emitv(&text, g_signal_lookup("activate", gtk_text_get_type()), 0, nil)
        g_value_unset(&text)
        XCTAssertEqual(returns.values.count, 1)
        entry.discard()
        XCTAssertTrue(returns.isFinished)
    }

    @MainActor
    func testTextIsNeverMarkupOrAMnemonic() async throws {
        let text = "<b>R&D</b> _now"
        let label = GTKLabel(gtk_label_new_with_mnemonic("_Old"))
        label.set("use-markup", to: true)
        let button = GTKButton(gtk_button_new_with_mnemonic("_Old"))
        Just(text).bind(to: label.text).store(in: label.bag)
        Just(text).bind(to: button.title).store(in: button.bag)
        let dropDown = GTKDropDown(gtk_drop_down_new(nil, nil), options: [text]) { $0 }

        for widget in [label, button, dropDown] {
            try await Stage.show(widget, width: 200, height: 40)
            XCTAssertEqual(widget.texts, [text])
        }
        Just("a\0b").bind(to: label.text).store(in: label.bag)
        XCTAssertEqual(label.labelText, "a\u{FFFD}b")
    }

    @MainActor
    func testAButtonRunsItsCommandOnceAndFollowsItsState() async throws {
        let reply = PassthroughSubject<Void, Never>()
        let isValid = CurrentValueSubject<Bool, Never>(false)
        var runs = 0
        let save = Command<Void, Void>(enabledWhen: isValid) { () -> PassthroughSubject<Void, Never> in
            runs += 1
            return reply
        }
        let button = GTKButton(gtk_button_new_with_label("Save"))
        button.bind(to: save).store(in: button.bag)
        let isSensitive = button.property("sensitive", as: Bool.self).publisher.record()
        try await Stage.show(button, width: 200, height: 40)

        isValid.value = true
        try await Robot.click(button, times: 2)
        try await waitUntil { save.isRunning }
        try await button.waitForFrames()
        reply.send(completion: .finished)
        XCTAssertEqual(runs, 1)
        XCTAssertEqual(isSensitive.values, [false, true, false, true])
    }

    @MainActor
    func testEachKindOfToggleBindsBothWays() async throws {
        for pointer in [gtk_check_button_new(), gtk_toggle_button_new(), gtk_switch_new()] {
            let model = Form()
            let toggle = GTKToggle(pointer!)
            toggle.isOn.bind(to: model, \.isOn).store(in: toggle.bag)
            toggle.set("active", to: true)
            XCTAssertTrue(model.isOn)
            model.isOn = false
            try await waitUntil { !toggle.value(of: "active", as: Bool.self) }
            toggle.discard()
        }
    }

    @MainActor
    func testADropDownBindsBothWaysAndLeavesTheModelAloneWhenDestroyed() async throws {
        let model = Form()
        let sizes = GTKDropDown(
            gtk_drop_down_new(nil, nil), options: ["small", "medium", "large"], title: \.capitalized)
        sizes.selection.bind(to: model, \.size).store(in: sizes.bag)
        try await Stage.show(sizes, width: 200, height: 40)
        XCTAssertEqual(sizes.texts, ["Medium"])

        try await Robot.click(sizes)
        try await Robot.click(sizes.waitFor("Large"))
        try await waitUntil { model.size == "large" }

        Just("enormous").bind(to: sizes.selection).store(in: sizes.bag)
        XCTAssertEqual(sizes.value(of: "selected"), 2)
        Stage.clear()
        try await waitUntil { sizes.widget == nil }
        XCTAssertEqual(model.size, "large")
    }

    @MainActor
    func testAWidgetsStateFollowsItsBinders() async {
        let spinner = GTKSpinner(gtk_spinner_new())
        let state = PassthroughSubject<Bool, Never>()
        for binder in [spinner.isSpinning, spinner.isVisible, spinner.isEnabled, spinner.hasStyleClass("busy")] {
            state.bind(to: binder).store(in: spinner.bag)
        }
        for isOn in [true, false] {
            state.send(isOn)
            for property in ["spinning", "visible", "sensitive"] { XCTAssertEqual(spinner.value(of: property), isOn) }
            XCTAssertEqual(gtk_widget_has_css_class(spinner.widget, "busy") != 0, isOn)
        }
        spinner.discard()
    }
}
#endif
