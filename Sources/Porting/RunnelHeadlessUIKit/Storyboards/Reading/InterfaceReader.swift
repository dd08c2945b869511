import RunnelPortRuntime

/// Reads the settings of one element, and keeps track of those that nothing has read.
@MainActor
final class InterfaceReader {
    let element: InterfaceElement
    let file: InterfaceFile
    private var used: Set<String> = []

    init(_ element: InterfaceElement, in file: InterfaceFile) { (self.element, self.file) = (element, file) }

    func attribute(_ name: String) -> String? {
        used.insert(name)
        return element[name]
    }

    /// The child that holds the value for `key`.
    func child(_ key: String) -> InterfaceElement? {
        used.insert(key)
        return element.children.first { $0["key"] == key }
    }

    /// Like `child(_:)`, but nil if the child is a `<nil>` element.
    func object(_ key: String) -> InterfaceElement? { child(key).flatMap { $0.tag == "nil" ? nil : $0 } }

    func list(_ tag: String) -> [InterfaceElement] {
        used.insert(tag)
        return element.list(tag)
    }

    /// A plain value, which is saved as an attribute if it is short and as a child otherwise.
    func text(_ key: String) -> String? {
        if let text = attribute(key) { return text }
        guard let child = object(key) else { return nil }
        guard child["base64-UTF8"] == "YES" else { return child["value"] ?? child.text }
        let encoded = child.text.filter { !$0.isWhitespace }
        let padding = String(repeating: "=", count: (4 - encoded.count % 4) % 4)
        return Data(base64Encoded: encoded + padding).map { String(decoding: $0, as: UTF8.self) } ?? unknown(key)
    }

    func value<Value: InterfaceValue>(_ key: String) -> Value? { Value.read(key, from: self) }

    /// Reads a child that is a group of settings.
    func read(_ key: String, _ body: (InterfaceReader) -> Void) {
        guard let child = object(key) else { return }
        let reader = InterfaceReader(child, in: file)
        body(reader)
        reader.finish()
    }

    /// Sets those properties of `object` for which the element has a value, as in `set(\.isHidden, "hidden")`.
    func setter<Object: AnyObject>(for object: Object) -> Setter<Object> { Setter(object: object, reader: self) }

    @MainActor
    struct Setter<Object: AnyObject> {
        let object: Object
        let reader: InterfaceReader

        func callAsFunction<Value: InterfaceValue>(_ property: ReferenceWritableKeyPath<Object, Value>, _ key: String) {
            if let value = Value.read(key, from: reader) { object[keyPath: property] = value }
        }
    }

    /// Qualifies the test, for a setting whose value has no meaning here.
    func unknown<Value>(_ key: String) -> Value? {
        RunnelGap.qualify("the \(key) of a \(element.tag) in \(file.name) was left out")
        return nil
    }

    /// Qualifies the test for each setting that was not read, unless only drawing or layout could show it.
    func finish() {
        let children = element.children.filter { $0.tag != "nil" && ($0["key"] != nil || !$0.children.isEmpty) }
        for key in Array(element.attributes.keys) + children.map({ $0["key"] ?? $0.tag })
        where !used.contains(key) && !Self.ignoredKeys.contains(key) && !key.hasPrefix("simulated") {
            let _: Void? = unknown(key)
        }
    }

    /// The settings that are ignored without qualifying a test: first those that only Xcode uses, and then those that
    /// only affect drawing.
    private static let ignoredKeys: Set<String> = [
        "id", "key", "userLabel", "sceneMemberID", "canvasLocation", "freeformSize", "ambiguous", "misplaced",
        "verifyAmbiguity", "colorLabel", "excluded", "dataMode", "tableViewCell", "symbolic", "catalog",
        "storyboardIdentifier", "restorationIdentifier", "useStoryboardIdentifierAsRestorationIdentifier",
        "placeholderIntrinsicWidth", "placeholderIntrinsicHeight", "usesAttributedText", "connections", "customSize",
        "userDefinedRuntimeAttributes", "customModule", "customModuleProvider", "userComments",

        "adjustsFontForContentSizeCategory", "adjustsFontSizeToFit",
        "adjustsImageSizeForAccessibilityContentSizeCategory",
        "adjustsImageWhenDisabled", "adjustsImageWhenHighlighted", "adjustsLetterSpacingToFitWidth",
        "automaticallyAdjustsScrollViewInsets", "automaticEstimatedItemSize", "autoresizesSubviews",
        "baselineAdjustment",
        "baselineRelativeArrangement", "bouncesZoom", "clearsContextBeforeDrawing", "delaysContentTouches",
        "edgesForExtendedLayout", "extendedLayoutIncludesOpaqueBars", "hidesAccessoryWhenEditing", "highlightedColor",
        "imageEdgeInsets", "indicatorStyle", "insetsLayoutMarginsFromSafeArea", "lineBreakMode", "minimumFontSize",
        "multipleTouchEnabled", "pointerInteraction", "preferredSymbolConfiguration",
        "preferredSymbolConfigurationForImage", "preservesSuperviewLayoutMargins", "rowHeight", "segmentControlStyle",
        "semanticContentAttribute", "shadowColor", "shadowOffset", "smartDashesType", "smartInsertDeleteType",
        "smartQuotesType", "spacingType", "spellCheckingType", "textContentType", "titleEdgeInsets", "titleShadowColor",
        "keyboardAppearance", "thumbTintColor", "sectionIndexMinimumDisplayRowCount", "width", "imagePlacement",
    ]
}
