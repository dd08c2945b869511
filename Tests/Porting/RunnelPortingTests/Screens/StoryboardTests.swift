import RunnelSimulation
import RunnelUITesting
import Testing
import UIKit

@testable import RunnelHeadlessUIKit

@MainActor private var heard: [String] = []

final class HomePage: UIViewController, UITableViewDataSource {
    weak var heading: UILabel! { didSet { heard.append("outlet") } }
    var buttons: [UIButton] = []
    var margin: NSLayoutConstraint?

    override func awakeFromNib() { heard.append("awake, with \(heading == nil ? "no " : "")view") }
    override func viewDidLoad() { heard.append("loaded, with \(children.count) child") }
    override func shouldPerformSegue(withIdentifier identifier: String, sender: Any?) -> Bool { identifier != "never" }

    override func prepare(for segue: UIStoryboardSegue, sender: Any?) {
        heard.append("\(segue.identifier ?? "") from \(sender.map { type(of: $0) } ?? Never.self)")
    }

    func tableView(_: UITableView, numberOfRowsInSection _: Int) -> Int { 2 }

    func tableView(_ table: UITableView, cellForRowAt path: IndexPath) -> UITableViewCell {
        let cell = table.dequeueReusableCell(withIdentifier: "walk", for: path)
        cell.textLabel?.text = "Walk \(path.row)"
        return cell
    }
}

final class WalkPage: UIViewController {
    init?(coder: NSCoder, title: String) {
        super.init(coder: coder)
        self.title = title
    }

    required init?(coder: NSCoder) { nil }
}

final class Badge: UIView {
    var level = 0

    override func awakeFromNib() { heard.append("badge \(level)") }
}

final class NoteViewController: UIViewController {}

final class Card: UIView {
    weak var content: UIView?
    var level = 0
}

final class PanningView: UIView {
    required init?(coder: NSCoder) {
        super.init(coder: coder)
        addGestureRecognizer(UIPanGestureRecognizer(target: nil, action: nil))
    }
}

final class SlideSegue: UIStoryboardSegue {
    override func perform() { heard.append("slid, \(UIView.areAnimationsEnabled ? "" : "not ")animated") }
}

final class PhotoGrid: UICollectionViewController {
    override func collectionView(_: UICollectionView, numberOfItemsInSection _: Int) -> Int { 40 }

    override func collectionView(_ view: UICollectionView, cellForItemAt path: IndexPath) -> UICollectionViewCell {
        let cell = view.dequeueReusableCell(withReuseIdentifier: "photo", for: path)
        cell.configurationUpdateHandler = { cell, state in
            var content = UIListContentConfiguration.cell()
            content.text = "Photo \(path.item)" + (state.isSelected ? ", chosen" : "")
            cell.contentConfiguration = content
        }
        return cell
    }

    override func collectionView(
        _ view: UICollectionView, viewForSupplementaryElementOfKind kind: String, at path: IndexPath
    ) -> UICollectionReusableView {
        view.dequeueReusableSupplementaryView(ofKind: kind, withReuseIdentifier: "head", for: path)
    }
}

private let own = #"customModuleProvider="target" customClass"#

private let main = """
    <document initialViewController="stack"><scenes>
    <scene><objects><navigationController id="stack"><connections>
        <segue id="s1" kind="relationship" relationship="rootViewController" destination="home"/>
    </connections></navigationController></objects></scene>
    <scene><objects><viewController id="home" \(own)="HomePage">
        <view key="view" id="root"><subviews>
            <label id="heading" text="Wide" lineBreakMode="wordWrap"><color key="textColor" systemColor="systemRedColor"/>
                <variation key="widthClass=compact" text="Narrow"/><variation key="heightClass=compact" text="Flat"/>
            </label>
            <view id="badge" \(own)="Badge"><userDefinedRuntimeAttributes>
                <userDefinedRuntimeAttribute keyPath="level"><integer key="value" value="3"/></userDefinedRuntimeAttribute>
            </userDefinedRuntimeAttributes></view>
            <button id="ring"><state key="normal" title="Ring"/><connections>
                <action id="a1" selector="ring:" destination="home" eventType="touchUpInside"/>
                <segue id="s2" kind="show" identifier="never" destination="walk"/>
            </connections></button>
            <containerView id="box"><connections><segue id="s3" kind="embed" identifier="embed" destination="part"/>
            </connections></containerView>
            <tableView id="table" dataMode="prototypes"><rect key="frame" width="300" height="300"/><prototypes>
                <tableViewCell id="cell" reuseIdentifier="walk" textLabel="text" style="IBUITableViewCellStyleDefault">
                    <tableViewCellContentView key="contentView" id="content"><subviews><label id="text"/></subviews>
                    </tableViewCellContentView>
                    <connections>
                        <segue id="s4" kind="show" identifier="open" destination="walk" destinationCreationSelector="make:"/>
                    </connections>
                </tableViewCell>
            </prototypes><connections><outlet id="o1" property="dataSource" destination="home"/></connections></tableView>
        </subviews><constraints>
            <constraint id="gap" firstItem="heading" firstAttribute="top" secondItem="safe" secondAttribute="top" multiplier="1:2"/>
        </constraints><viewLayoutGuide key="safeArea" id="safe"/></view>
        <connections>
            <outlet id="o2" property="heading" destination="heading"/><outlet id="o3" property="margin" destination="gap"/>
            <outletCollection id="o4" property="buttons" destination="ring"/>
        </connections>
    </viewController></objects></scene>
    <scene><objects><viewController id="part"><view key="view" id="partView"/></viewController></objects></scene>
    <scene><objects><viewController id="walk" storyboardIdentifier="walk" \(own)="WalkPage">
        <navigationItem key="navigationItem" id="item"><barButtonItem key="rightBarButtonItem" id="edit" systemItem="edit">
            <connections><segue id="s5" kind="presentation" destination="other"/></connections>
        </barButtonItem></navigationItem>
    </viewController></objects></scene>
    <scene><objects><viewControllerPlaceholder id="other" storyboardName="Options"/></objects></scene>
    </scenes></document>
    """

private let options = """
    <document initialViewController="options"><scenes><scene><objects>
    <tableViewController id="options"><tableView key="view" id="table" dataMode="static"><sections>
        <tableViewSection id="part" headerTitle="Options"><cells><tableViewCell id="cell">
            <tableViewCellContentView key="contentView" id="content"><subviews><label id="text" text="Go"/></subviews>
            </tableViewCellContentView>
            <connections><segue id="back" kind="unwind" unwindAction="cameBack:" destination="exit"/></connections>
        </tableViewCell></cells></tableViewSection>
    </sections></tableView></tableViewController><exit id="exit"/>
    </objects></scene></scenes></document>
    """

private let note = """
    <?xml version="1.0" encoding="UTF-8"?>
    <document><objects>
        <placeholder placeholderIdentifier="IBFilesOwner" id="-1"><connections>
            <outlet id="o" property="view" destination="note"/>
        </connections></placeholder>
        <textView id="note"><string key="text">Crème &amp;
    thé</string></textView>
    </objects></document>
    """

private let card = """
    <document><objects>
        <placeholder placeholderIdentifier="IBFilesOwner" id="-1"><userDefinedRuntimeAttributes>
            <userDefinedRuntimeAttribute keyPath="level"><integer key="value" value="2"/></userDefinedRuntimeAttribute>
        </userDefinedRuntimeAttributes><connections><outlet id="o" property="content" destination="pan"/></connections>
        </placeholder>
        <view id="pan" \(own)="PanningView"><subviews>
            <label id="link" fixedFrame="YES" translatesAutoresizingMaskIntoConstraints="NO"/>
        </subviews><connections>
            <outletCollection id="c" property="gestureRecognizers" destination="tap" appends="YES"/>
        </connections></view>
        <tapGestureRecognizer id="tap"/>
        <collectionViewCell id="cell"><view key="contentView"><subviews><label id="text"><constraints>
            <constraint id="height" firstAttribute="height" constant="21"/>
        </constraints></label></subviews></view></collectionViewCell>
    </objects></document>
    """

private let exits = """
    <document initialViewController="outer"><scenes>
    <scene><objects><viewController id="outer" \(own)="HomePage">
        <view key="view" id="root"><subviews><containerView id="box"><connections>
            <segue id="s1" kind="embed" identifier="embed" destination="inner"/>
        </connections></containerView></subviews></view>
        <connections>
            <segue id="s2" kind="unwind" identifier="back" unwindAction="cameBack:" destination="exit"/>
            <segue id="s3" kind="custom" identifier="slide" animates="NO" destination="inner" \(own)="SlideSegue"/>
        </connections>
    </viewController><exit id="exit"/></objects></scene>
    <scene><objects><viewController id="inner" \(own)="HomePage"/></objects></scene>
    </scenes></document>
    """

private let tabs = """
    <document initialViewController="tabs"><scenes>
    <scene><objects><tabBarController id="tabs"><tabBar key="tabBar" id="bar"/><connections>
        <segue id="t1" kind="relationship" relationship="viewControllers" destination="stack"/>
        <segue id="t2" kind="relationship" relationship="viewControllers" destination="grid"/>
    </connections></tabBarController></objects></scene>
    <scene><objects><navigationController id="stack"><tabBarItem key="tabBarItem" id="i1" title="Routes"/><connections>
        <segue id="root" kind="relationship" relationship="rootViewController" destination="routes"/>
    </connections></navigationController></objects></scene>
    <scene><objects><viewController id="routes" title="All routes"><connections>
        <segue id="s1" kind="push" identifier="push" destination="route"/>
        <segue id="s2" kind="popoverPresentation" identifier="popover" destination="route"/>
        <segue id="s3" kind="showDetail" identifier="detail" destination="route"/>
    </connections></viewController></objects></scene>
    <scene><objects><viewController id="route" title="Route"/></objects></scene>
    <scene><objects><collectionViewController id="grid" \(own)="PhotoGrid">
        <tabBarItem key="tabBarItem" id="i2" title="Photos" badgeValue="3"/>
        <collectionView key="view" id="photos">
            <collectionViewFlowLayout key="collectionViewLayout" id="flow" minimumLineSpacing="13" minimumInteritemSpacing="5">
                <size key="itemSize" width="120" height="200"/><size key="headerReferenceSize" width="50" height="50"/>
            </collectionViewFlowLayout>
            <cells><collectionViewCell id="photo" reuseIdentifier="photo"><connections>
                <segue id="s4" kind="showDetail" destination="route"/>
            </connections></collectionViewCell></cells>
            <collectionReusableView key="sectionHeaderView" id="head" reuseIdentifier="head">
                <subviews><label id="month" text="March"/></subviews>
            </collectionReusableView>
        </collectionView>
    </collectionViewController></objects></scene>
    </scenes></document>
    """

@MainActor
@Suite(.simulated, .serialized) struct StoryboardTests {
    private let sample: SampleBundle

    init() throws {
        heard = []
        sample = try SampleBundle(
            [
                "Base.lproj/Main.storyboard": main, "Options.storyboard": options, "NoteView.xib": note,
                "Card.xib": card, "Exits.storyboard": exits, "Tabs.storyboard": tabs,
                "en.lproj/Options.strings": #""text.text" = "Go Home";"#,
            ], info: ["UIMainStoryboardFile": "Main"], module: "RunnelPortingTests")
        // This is what runnel-port writes for each outlet and action.
        RunnelMembers.add("heading", property: \HomePage.heading) { $0.heading = $1 }
        RunnelMembers.add("buttons", property: \HomePage.buttons) { $0.buttons = $1 }
        RunnelMembers.add("margin", property: \HomePage.margin) { $0.margin = $1 }
        RunnelMembers.add("level", property: \Badge.level) { $0.level = $1 }
        RunnelMembers.add("level", property: \Card.level) { $0.level = $1 }
        RunnelMembers.add("content", property: \Card.content) { $0.content = $1 }
        RunnelMembers.add("ring:", of: HomePage.self) { heard.append(($1[0] as UIButton).currentTitle ?? "") }
        RunnelMembers.add("make:", of: HomePage.self) { WalkPage(coder: $1[0], title: "Made") }
        RunnelMembers.add("cameBack:", of: HomePage.self) {
            heard.append("back from \(type(of: ($1[0] as UIStoryboardSegue).source))")
        }
    }

    @Test func aSceneIsLoadedInOrderAndIsFreed() throws {
        var stack = UIStoryboard(name: "Main", bundle: sample.bundle).instantiateInitialViewController()
        weak let home = stack?.children.first as? HomePage
        home?.loadViewIfNeeded()
        #expect(heard == ["awake, with no view", "outlet", "badge 3", "embed from HomePage", "loaded, with 1 child"])
        weak let heading = home?.heading
        #expect(
            heading?.text == "Narrow" && heading?.textColor == .systemRed && heading?.lineBreakMode == .byWordWrapping)
        #expect(home?.margin?.multiplier == 0.5 && home?.margin?.secondItem === home?.view.safeAreaLayoutGuide)
        #expect(home?.buttons.first?.actions(forTarget: home, forControlEvent: .touchUpInside) == ["ring:"])
        stack = nil
        #expect(home == nil && heading == nil)
    }

    @Test func aUserFollowsSeguesThereAndBack() async throws {
        let screen = try HeadlessScreen(mainStoryboardOf: sample.bundle)
        heard = []
        for (name, next) in [("Ring", "Walk 1"), ("Walk 1", "Made"), ("Edit", "Options"), ("Go Home", "Walk 0")] {
            try screen.tap(name)
            await screen.settle()
            #expect(screen.shows(next), "\(screen)")
        }
        #expect(heard == ["Ring", "open from UITableViewCell", "back from UITableViewController"])
    }

    private func showTabs() throws -> HeadlessScreen {
        HeadlessScreen(
            try #require(UIStoryboard(name: "Tabs", bundle: sample.bundle).instantiateInitialViewController()))
    }

    @Test func eachKindOfSeguePutsItsDestinationWhereAPhoneDoes() async throws {
        let kinds: [(String, [String], UIModalPresentationStyle?)] = [
            ("push", ["All routes", "Route"], nil), ("popover", ["All routes"], .popover),
            ("detail", ["All routes"], .pageSheet),
        ]
        for (identifier, titles, style) in kinds {
            let screen = try showTabs()
            let pages = { screen.window.rootViewController?.children[0].children ?? [] }
            pages()[0].performSegue(withIdentifier: identifier, sender: nil)
            await screen.settle()
            let presented = screen.window.rootViewController?.presentedViewController
            #expect(pages().map(\.title) == titles && presented?.modalPresentationStyle == style, "\(identifier)")
        }
    }

    @Test func aTabShowsAsManyItemsAsItsFlowLayoutHasRoomFor() async throws {
        let screen = try showTabs()
        #expect("\(screen)".contains(#"tab "Routes" (selected)"#) && "\(screen)".contains(#"tab "Photos" "3""#))
        try screen.tap("Photos")
        // The screen has room for four lines of three.
        #expect(["All routes", "March", "Photo 11", "Photo 12"].map(screen.shows) == [false, true, true, false])
        try screen.scroll(to: "Photo 39")
        try screen.tap("Photo 39")
        #expect(screen.shows("Photo 39, chosen") && !screen.shows("Photo 0"))
        await screen.settle()
        #expect(screen.window.rootViewController?.presentedViewController?.title == "Route")
    }

    @Test func aCreatorAndANibMakeControllers() {
        let walk = UIStoryboard(name: "Main", bundle: sample.bundle).instantiateViewController(identifier: "walk") {
            WalkPage(coder: $0, title: "Given")
        }
        #expect(walk.title == "Given" && walk.storyboard != nil)
        #expect((NoteViewController(nibName: nil, bundle: sample.bundle).view as? UITextView)?.text == "Crème &\nthé")
    }

    @Test func aWeakOutletToATopLevelObjectLastsForOneTurn() async {
        var owner = Card()
        sample.bundle.loadNibNamed("Card", owner: owner)
        weak let first = owner.content
        #expect(first != nil && owner.level == 2)
        owner = Card()
        sample.bundle.loadNibNamed("Card", owner: owner)
        #expect(first == nil && owner.content != nil)
        await Simulation.current?.advance(by: .seconds(1))
        #expect(owner.content == nil)
    }

    @Test func whatAFileLeavesUnsaidIsAsOnADevice() throws {
        let views = try #require(sample.bundle.loadNibNamed("Card", owner: Card())).compactMap { $0 as? UIView }
        let link = try #require(views[0].subviews.first as? UILabel)
        #expect(link.isUserInteractionEnabled && link.textAlignment == .left)
        #expect(link.translatesAutoresizingMaskIntoConstraints && views[0].gestureRecognizers?.count == 2)
        let text = try #require((views[1] as? UICollectionViewCell)?.contentView.subviews.first)
        #expect(text.constraints.map { $0.firstItem === text && $0.secondItem == nil } == [true])
    }

    @Test func anUnwindFindsAChildButNotItsSourceAndACustomSegueObeysAnimates() throws {
        let page = try #require(UIStoryboard(name: "Exits", bundle: sample.bundle).instantiateInitialViewController())
        page.loadViewIfNeeded()
        heard = []
        page.performSegue(withIdentifier: "back", sender: nil)
        page.performSegue(withIdentifier: "slide", sender: nil)
        #expect(
            heard.filter { !$0.hasPrefix("awake") } == [
                "back from Never", "back from HomePage", "slide from Never", "slid, not animated",
            ])
        #expect(!page.canPerformUnwindSegueAction(Selector("cameBack:"), from: page, sender: nil))
    }

    @Test func aStackThatIsShownFromAStackIsPresented() async {
        let (page, other) = (UIViewController(), UINavigationController(rootViewController: UIViewController()))
        let screen = HeadlessScreen(UINavigationController(rootViewController: page))
        page.show(other, sender: nil)
        await screen.settle()
        #expect(page.presentedViewController === other)
    }

    @Test func aFileReadsTheSameHoweverItWasSavedAndDamageIsNamed() {
        func edited(_ old: String, _ new: String) -> Data { Data(note.replacing(old, with: new).utf8) }
        let cases: [(Data, String)] = [
            (Data(("\u{FEFF}" + note.replacing("\n", with: "\r\n")).utf8), "Crème &\nthé"),
            (note.replacing("UTF-8", with: "UTF-16").data(using: .utf16) ?? Data(), "Crème &\nthé"),
            (Data(), "Note.xib is damaged at line 1: it does not begin as XML does."),
            (edited("</objects></document>", ""), "Note.xib is damaged at line 7: it is cut short"),
            (
                edited("<document>", "<<<<<<< HEAD\n<document>"),
                "Note.xib is damaged at line 2: it has a merge conflict."
            ),
            (
                edited("&amp;", "&"),
                "Note.xib is damaged at line 6: it is cut short or is not well-formed XML, inside the <string>"
            ),
            (edited(#"id="note""#, #"id="o""#), #"Note.xib is damaged at line 6: the id "o" is also used at line 4."#),
            (
                edited(#"id="note""#, #"id="x""#),
                #"Note.xib is damaged at line 4: the destination "note" of <outlet> is not"#
            ),
        ]
        for (data, expected) in cases {
            let found: String?
            do {
                found = try InterfaceFile(data, name: "Note", kind: "xib", bundle: .main).elements["note"]?.children[0]
                    .text
            } catch {
                found = error.reason
            }
            #expect(found?.hasPrefix(expected) == true, "\(found ?? "")")
        }
    }

    @Test func anOffsetIsObservedUntilTheObservationGoes() {
        let table = UITableView()
        var observation: NSKeyValueObservation? = table.observe(\.contentOffset, options: .new) { _, change in
            heard.append("\(change.newValue?.y ?? 0)")
        }
        withExtendedLifetime(observation) { table.contentOffset.y = 5 }
        observation = nil
        table.contentOffset.y = 6
        #expect(heard == ["5.0"])
    }
}
