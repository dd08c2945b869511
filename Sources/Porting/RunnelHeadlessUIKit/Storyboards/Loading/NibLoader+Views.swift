extension NibLoader {
    func decode(_ view: UIView, from reader: InterfaceReader) {
        let set = reader.setter(for: view)
        if let frame: CGRect = reader.value("frame") { view.place(at: frame, isKnown: true) }
        view.leaveSizeToLayout()
        set(\.autoresizingMask, "autoresizingMask")
        set(\.translatesAutoresizingMaskIntoConstraints, "translatesAutoresizingMaskIntoConstraints")
        // Xcode compiles a view with no constraints of its own as one that follows its autoresizing mask.
        if reader.value("fixedFrame") == true { view.translatesAutoresizingMaskIntoConstraints = true }
        set(\.isHidden, "hidden")
        set(\.alpha, "alpha")
        set(\.tag, "tag")
        set(\.isOpaque, "opaque")
        set(\.clipsToBounds, "clipsSubviews")
        set(\.contentMode, "contentMode")
        // A setting that is not saved has the file format's default, which is not always the class's.
        view.isUserInteractionEnabled = reader.value("userInteractionEnabled") ?? true
        set(\.backgroundColor, "backgroundColor")
        set(\.tintColor, "tintColor")
        set(\.layoutMargins, "layoutMargins")
        set(\.directionalLayoutMargins, "directionalLayoutMargins")
        for (axis, name) in [(NSLayoutConstraint.Axis.horizontal, "horizontal"), (.vertical, "vertical")] {
            view.huggingPriorities[axis] = reader.value(name + "HuggingPriority")
            view.resistancePriorities[axis] = reader.value(name + "CompressionResistancePriority")
        }
        if let accessibility = reader.object("accessibilityConfiguration") {
            let set = InterfaceReader(accessibility, in: file).setter(for: view)
            set(\.accessibilityIdentifier, "identifier")
            set(\.accessibilityLabel, "label")
            set(\.accessibilityHint, "hint")
        }

        decodeContent(of: view, from: reader)
        decodeList(view, from: reader)
        for element in reader.list("subviews") {
            let subview: UIView = make(element)
            if element["excluded"] != nil {
                view.interfaceObjects.append(subview)
            } else if let stack = view as? UIStackView {
                stack.addArrangedSubview(subview)
            } else {
                view.addSubview(subview)
            }
        }
        if view is UnmodelledView, let content = reader.object("contentView") { view.addSubview(make(content)) }
        addConstraints(to: view, from: reader)
    }

    private func addConstraints(to view: UIView, from reader: InterfaceReader) {
        let scrolling = view as? UIScrollView
        if let guide = reader.object("safeArea") { supply(view.safeAreaLayoutGuide, for: guide) }
        if let guide = reader.object("contentLayoutGuide") { supply(scrolling?.contentLayoutGuide, for: guide) }
        if let guide = reader.object("frameLayoutGuide") { supply(scrolling?.frameLayoutGuide, for: guide) }
        // Only constraints refer to the keyboard's guide and to the old top and bottom layout guides, so plain guides
        // stand in for them.
        let others = [reader.object("keyboard")].compactMap { $0 } + (reader.element.parent?.list("layoutGuides") ?? [])
        for element in others {
            let guide = UILayoutGuide()
            view.addLayoutGuide(guide)
            supply(guide, for: element)
        }
        for element in reader.list("constraints") where element["placeholder"] != "YES" {
            let rule = InterfaceReader(element, in: file)
            let constraint = NSLayoutConstraint(
                item: object(element["firstItem"]) ?? view, attribute: rule.value("firstAttribute") ?? .notAnAttribute,
                relatedBy: rule.value("relation") ?? .equal, toItem: object(element["secondItem"]),
                attribute: rule.value("secondAttribute") ?? .notAnAttribute, multiplier: rule.value("multiplier") ?? 1,
                constant: rule.value("constant") ?? 0)
            (constraint.priority, constraint.identifier) = (rule.value("priority") ?? .required, element["identifier"])
            add(constraint, for: element)
            if element["excluded"] == nil {
                view.addConstraint(constraint)
            } else {
                view.interfaceObjects.append(constraint)
            }
        }
    }

    private func decodeContent(of view: UIView, from reader: InterfaceReader) {
        switch view {
        case let control as UIControl: decode(control: control, from: reader)
        case let label as UILabel:
            let set = reader.setter(for: label)
            set(\.text, "text")
            set(\.attributedText, "attributedText")
            set(\.font, "fontDescription")
            set(\.textColor, "textColor")
            label.textAlignment = reader.value("textAlignment") ?? .left
            set(\.lineBreakMode, "lineBreakMode")
            set(\.numberOfLines, "numberOfLines")
            set(\.isEnabled, "enabled")
            set(\.isHighlighted, "highlighted")
            set(\.adjustsFontForContentSizeCategory, "adjustsFontForContentSizeCategory")
            set(\.minimumScaleFactor, "minimumScaleFactor")
            set(\.preferredMaxLayoutWidth, "preferredMaxLayoutWidth")
            label.adjustsFontSizeToFitWidth = reader.value("adjustsFontSizeToFit") ?? true
        case let picture as UIImageView:
            let set = reader.setter(for: picture)
            set(\.image, "image")
            set(\.highlightedImage, "highlightedImage")
            set(\.isHighlighted, "highlighted")
        case let stack as UIStackView:
            let set = reader.setter(for: stack)
            set(\.axis, "axis")
            set(\.distribution, "distribution")
            set(\.alignment, "alignment")
            set(\.spacing, "spacing")
            stack.isLayoutMarginsRelativeArrangement =
                reader.object("layoutMargins") ?? reader.object("directionalLayoutMargins") != nil
        case let spinner as UIActivityIndicatorView:
            let set = reader.setter(for: spinner)
            set(\.style, "style")
            set(\.color, "color")
            spinner.hidesWhenStopped = reader.value("hidesWhenStopped") ?? false
            if reader.value("animating") == true { spinner.startAnimating() }
            set(\.isHidden, "hidden")
        case let progress as UIProgressView:
            let set = reader.setter(for: progress)
            set(\.progress, "progress")
            set(\.progressTintColor, "progressTintColor")
            set(\.trackTintColor, "trackTintColor")
        case let bar as UISearchBar:
            let set = reader.setter(for: bar)
            set(\.text, "text")
            set(\.placeholder, "placeholder")
            set(\.showsCancelButton, "showsCancelButton")
            set(\.searchBarStyle, "searchBarStyle")
            set(\.barTintColor, "barTintColor")
            reader.read("textInputTraits") { traits in
                traits.setter(for: bar)(\.autocapitalizationType, "autocapitalizationType")
                traits.setter(for: bar)(\.returnKeyType, "returnKeyType")
            }
        case let bar as UINavigationBar:
            let set = reader.setter(for: bar)
            set(\.prefersLargeTitles, "largeTitles")
            set(\.isTranslucent, "translucent")
            set(\.barStyle, "barStyle")
            set(\.barTintColor, "barTintColor")
        case let scrolling as UIScrollView: decode(scrolling: scrolling, from: reader)
        default: break
        }
    }

    private func decode(scrolling: UIScrollView, from reader: InterfaceReader) {
        let set = reader.setter(for: scrolling)
        set(\.isScrollEnabled, "scrollEnabled")
        set(\.isPagingEnabled, "pagingEnabled")
        set(\.bounces, "bounces")
        set(\.alwaysBounceVertical, "alwaysBounceVertical")
        set(\.alwaysBounceHorizontal, "alwaysBounceHorizontal")
        set(\.showsVerticalScrollIndicator, "showsVerticalScrollIndicator")
        set(\.showsHorizontalScrollIndicator, "showsHorizontalScrollIndicator")
        set(\.keyboardDismissMode, "keyboardDismissMode")
        set(\.contentInsetAdjustmentBehavior, "contentInsetAdjustmentBehavior")
        guard let view = scrolling as? UITextView else { return }
        let setText = reader.setter(for: view)
        setText(\.text, "text")
        setText(\.attributedText, "attributedText")
        setText(\.font, "fontDescription")
        setText(\.textColor, "textColor")
        view.textAlignment = reader.value("textAlignment") ?? .left
        setText(\.isEditable, "editable")
        setText(\.isSelectable, "selectable")
        reader.read("textInputTraits") { traits in
            let set = traits.setter(for: view)
            view.autocapitalizationType = traits.value("autocapitalizationType") ?? .none
            set(\.autocorrectionType, "autocorrectionType")
            set(\.keyboardType, "keyboardType")
            set(\.returnKeyType, "returnKeyType")
        }
    }
}
