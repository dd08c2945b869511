import Testing

@testable import RunnelPortCutting
@testable import RunnelPortProject

struct CuttingTests {
    @Test func aStatementAndTheRestOfItsBlockBecomeATrap() async throws {
        let module = try await CutModule(
            """
            import AVFoundation
            func play(aloud: Bool) -> Int {
                if aloud {
                    print("before")
                    AVPlayer().play()
                    print("after")
                }
                return 1
            }
            """)
        #expect(
            module.lines[3...7] == [#"print("before")"#, #"RunnelGap.trap("AVPlayer", .name);"#, "", "}", "return 1"])
        #expect(module.traps == ["5: AVPlayer"])
    }

    @Test func aCauseNamesTheCallAndBlamesLinuxOnlyForWhatIsNotTheApps() async throws {
        let module = try await CutModule(
            """
            struct Model { func load(page: Int) {} }
            func a() { _ = Model().isOpen }
            func b() { _ = "".isOpen }
            func c() { Model().load() }
            func d() { _ = [1].reversed(by: min(1, 2)) }
            struct Order { @available(*, unavailable) init(key: Int) {} }
            func e() { print(Order(key: 1)) }
            """)
        #expect(
            module.traps == [
                "2: Model.isOpen, which no source file declares", "3: String.isOpen",
                "4: code that does not compile on Linux: in the call to load, missing argument for parameter 'page' in call",
                "5: reversed(by:)", "7: Order(key:)",
            ])
        let kinds = module.cutter.files[0].traps.map(\.cause.kind)
        #expect(kinds == [.undeclaredMember, .name, .compilerError, .name, .name])
    }

    @Test func anOutletIsEnteredByNameOrElseAsCut() async throws {
        let module = try await CutModule(
            "class Page { @IBOutlet private var kept: Int!; @IBOutlet var fixed: Int { 1 } }")
        #expect(module.lines[1].contains(#"RunnelMembers.add("kept", property: \Page.`kept`)"#))
        #expect(module.lines[2].contains(#"RunnelMembers.addCut("fixed", ofClassNamed: "Page")"#))
    }

    @Test func anAsyncActionStartsATask() async throws {
        let module = try await CutModule("@MainActor class Page { @IBAction func save(_ sender: Int) async {} }")
        #expect(module.lines.last?.contains("Task { await object.save(arguments[0]) }") == true)
    }

    @Test func anOverrideInAnExtensionIsCalledFromItsClass() async throws {
        let module = try await CutModule(
            """
            class Base { func show(_ row: Int, at place: Int) {} }
            final class Page: Base {}
            extension Page {
                override func show(_ row: Int, at place: Int) { super.show(row, at: place) }
                override func gone() {}
            }
            """)
        #expect(
            module.lines[1].contains(
                "override func show(_ row: Int, at place: Int) { runnelOverride_show(row, at: place) }"))
        #expect(module.lines[1].contains(#"RunnelMark(RunnelGap.value("Page.gone()", .name)"#) && module.traps.isEmpty)
    }

    @Test func aSelectorHasItsNameInObjectiveC() async throws {
        let file = try await source(
            """
            class Page {
                @objc func tapped(sender: Any) {}
                @objc(other:) func renamed(_ sender: Any) {}
                let all = [#selector(tapped), #selector(renamed), #selector(Far.load(from:_:)), #selector(Far.goTo(page:))]
            }
            """)
        let names = file.outline.plainEdits.compactMap { $0.text.split(separator: "\"").dropFirst().first }
        #expect(names == ["tappedWithSender:", "other:", "loadFrom::", "goToPage:"])
    }

    @Test func aClosureKeepsItsArguments() async throws {
        let module = try await CutModule("func f() { [1].forEach { missing($0) }; print(2) }")
        #expect(module.lines == [#"func f() { [1].forEach { _ = $0; RunnelGap.trap("missing", .name); }; print(2) }"#])
    }

    @Test func aClosureHoldsWhatItDidAndNoMore() async throws {
        let module = try await CutModule(
            """
            final class Model {
                var count = 0
                func a(_ other: Model) -> () -> Void { { [self] in missing(count, other) } }
                func b(_ other: Model) -> () -> Void { { missing(); let other = 1, count = 2; print(other, count) } }
                func c(_ other: Model) -> () -> Void { { missing { [weak other] in other?.count } } }
                func d(_ done: () -> Void) { [1].forEach { step in missing(step); done() } }
            }
            """)
        let held = module.lines[2...5].map { $0.matches(of: #/_ = (\w+);/#).map { String($0.1) } }
        #expect(held == [["other", "self"], [], ["other"], []])
    }

    @Test func aSignatureGetsAPlaceholderAndItsConstants() async throws {
        let module = try await CutModule("func add(_ style: Alert.Style) {}\nfunc f() { add(.cancel) }")
        #expect(Set(module.cutter.gaps.placeholders.keys) == ["Alert", "Alert.Style"])
        #expect(module.lines[1] == #"func f() { add(.runnelConstant("cancel")) }"#)
        #expect(module.traps.isEmpty)
    }

    @Test func aLostPropertyTrapsAndMarksItsOwnerOnce() async throws {
        let module = try await CutModule("struct Clip {\n    var length: Int = seconds(of: now())\n}")
        #expect(module.traps == ["2: seconds"] || module.traps == ["2: now"])
        #expect(module.lines[0].ranges(of: "Clip.length was left out").count == 1)
        #expect(module.lines[1].hasPrefix("var length: Int { get { RunnelGap.trap("))
    }

    @Test func onlyAMoreGeneralOverloadIsARival() async throws {
        let module = try await CutModule(
            """
            func show(_: Picture) {}
            func show(_: String) {}
            func log(_: Distance) {}
            func log(_: Any) {}
            func f() { show("a") }
            func g() { log(1.5) }
            """)
        #expect(module.lines[4] == #"func f() { show("a") }"#)
        #expect(module.lines[5].contains("log(_:) may have been passed over, for want of Distance"))
    }

    @Test func conditionsAreASimulatorsAndLinesKeepTheirNumbers() async throws {
        let module = try await CutModule(
            "#if os(macOS) || canImport(AppKit)\nlet a = 1\n#elseif os(iOS) && canImport(UIKit) && targetEnvironment(simulator)\nlet b = 2\n#endif"
        )
        #expect(module.lines == ["", "", "", "let b = 2", ""])
    }

    private let cloud =
        "struct Cloud {\n    private let key = 1\n    func save() -> Int {\n        upload()\n    }\n    func load() { download() }\n}"

    @Test func aFakeReplacesOneBodyAndSeesWhatIsPrivate() async throws {
        let module = try await CutModule(cloud, fake: "extension Cloud { func save() -> Int { key } }")
        #expect(module.traps == ["6: download"])
    }

    @Test func aFakeIsNeverCut() async throws {
        let error = await #expect(throws: Refusal.self) {
            try await CutModule(cloud, fake: "\nextension Cloud { func save() -> Int { kee } }")
        }
        #expect(error?.message.hasPrefix("A fake does not compile.\n/Fake.swift:2:") == true)
    }

    @Test func aFakeIsToldToDeclareAMissingTypeThatItMakes() async throws {
        let app = "struct Cloud { func open() -> Zone { connect() } }"
        #expect(try await FakeTemplate.around([1], in: source(app))[1]?.resultTypes == ["Zone"])
        let error = await #expect(throws: Refusal.self) {
            try await CutModule(app, fake: "extension Cloud { func open() -> Zone { Zone(name: 1) } }")
        }
        #expect(error?.message.hasSuffix("Linux lacks this type, so a fake must declare it too") == true)
    }

    @Test func anEditToABodyKeepsTheInterfaceAndTheOtherCuts() async throws {
        let before = try await CutModule("func f() { print(1) }\nlet player: Int = makePlayer()")
        var edited = Preparation(available: []).copy(
            of: try await source("func f() { print(1 + 1000) }\nlet player: Int = makePlayer()"))
        #expect(edited.interface == before.cutter.files[0].interface)
        _ = edited.restore(before.cutter.files[0].saved)
        #expect(String(decoding: edited.text, as: UTF8.self).hasSuffix(#"Int = RunnelGap.value("makePlayer", .name)"#))

        let retyped = try await source("func f() { print(1) }\nlet player: Bool = makePlayer()")
        #expect(Preparation(available: []).copy(of: retyped).interface != edited.interface)
    }
}
