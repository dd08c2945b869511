import RunnelPortRuntime

extension RunnelRecord {
    static func models(in value: Any) -> [any PersistentModel] {
        unwrapped(value).map { ($0 as? any PersistentModel).map { [$0] } ?? $0 as? [any PersistentModel] ?? [] } ?? []
    }

    /// The related models. Those that were added since the last save come last, in order.
    func members(of property: RunnelProperty) -> [any PersistentModel] { resolve(property).compactMap(\.self) }

    /// The property's value, with nil for an empty optional.
    func related(by property: RunnelProperty) -> Any? {
        if let array = cachedArray(of: property) { return array }
        let all = resolve(property)
        let models = all.compactMap(\.self)
        if models.count < all.count {
            let cause = "a deleted model in \(property.title), which no delete rule took it out of"
            if !property.type.isToMany { RunnelGap.trap(cause) }
            RunnelGap.qualify(cause + ", was passed over")
        }
        guard property.type.isToMany else { return models.first }
        let isNil = edits[property]?.isNil ?? (row == nil && property.type.isOptional)
        return isNil && models.isEmpty ? nil : models
    }

    /// Keeps the array that the app has just read, if the relationship has unsaved changes.
    func cache(_ value: Any, for property: RunnelProperty) {
        guard property.type.isToMany, let array = unwrapped(value) as? any ModelArray, !array.isEmpty else { return }
        edits[property]?.cache = (array, ObjectGraph.saveCount)
    }

    func assign(_ value: Any, to property: RunnelProperty) {
        // Appending is the usual change, and leaves the other members as they are.
        let appended = models(appendedBy: value, to: property)
        let new = appended ?? Self.models(in: value)
        if appended == nil { clear(property, keeping: Set(new.map(\.record.key))) }
        change(property) { edits[property, default: LinkEdit()].isNil = unwrapped(value) == nil }
        for model in new { link(property, to: model) }
    }

    /// Relates two models on both sides. If only one is in a context, the other joins it.
    func link(_ property: RunnelProperty, to model: any PersistentModel) {
        guard let owner else { return }
        if model.record.graph !== graph {
            graph?.insert(model)
            model.record.graph?.insert(owner)
        }
        add(model, to: property)
        mirror(property, in: model.record)
    }

    /// Makes the other side of a link agree with this one.
    func mirror(_ property: RunnelProperty, in other: RunnelRecord) {
        guard let owner, let inverse = property.inverse, !other.has(key, in: inverse) else { return }
        other.add(owner, to: inverse)
        guard other.graph == nil else { return }
        other.qualifications[inverse] =
            "\(inverse.title) followed its inverse outside any context, which iOS may not do"
    }

    func unlink(_ property: RunnelProperty, from other: RunnelRecord) {
        remove(other.key, from: property)
        if let inverse = property.inverse { other.remove(key, from: inverse) }
    }

    private func cachedArray(of property: RunnelProperty) -> (any ModelArray)? {
        guard let cache = edits[property]?.cache, graph?.hasStores != false else { return nil }
        return cache.saveCount == ObjectGraph.saveCount ? cache.array : nil
    }

    /// The models that `value` has after the present members, or nil if it does not begin with those.
    private func models(appendedBy value: Any, to property: RunnelProperty) -> [any PersistentModel]? {
        guard let array = unwrapped(value) as? any ModelArray else { return nil }
        if let old = cachedArray(of: property) { return array.models(appendedTo: old) }
        let (old, new) = (members(of: property), Self.models(in: value))
        return new.starts(with: old) { $0 === $1 } ? Array(new[old.count...]) : nil
    }

    private func clear(_ property: RunnelProperty, keeping kept: Set<Int>) {
        for model in members(of: property) where !kept.contains(model.record.key) {
            unlink(property, from: model.record)
        }
        // What is left over is a link to a deleted model.
        for key in row?.links[property] ?? [] where !kept.contains(key) { remove(key, from: property) }
    }

    private func add(_ model: any PersistentModel, to property: RunnelProperty) {
        if !property.type.isToMany { clear(property, keeping: [model.record.key]) }
        change(property) {
            let isMember = has(model.record.key, in: property)
            edits[property, default: LinkEdit()].add(model, isMember: isMember)
        }
    }

    private func remove(_ key: Int, from property: RunnelProperty) {
        change(property) { edits[property, default: LinkEdit()].remove(key) }
    }

    private func has(_ key: Int, in property: RunnelProperty) -> Bool {
        edits[property]?.added[key] != nil
            || row?.links[property]?.contains(key) == true && edits[property]?.removed.contains(key) != true
    }

    /// The related models, with nil for each one whose row has been deleted.
    private func resolve(_ property: RunnelProperty) -> [(any PersistentModel)?] {
        let edit = edits[property] ?? LinkEdit()
        let saved = (row?.links[property] ?? []).sorted().unordered.filter {
            edit.added[$0] == nil && !edit.removed.contains($0)
        }
        return saved.map { graph?.load($0, from: entity) } + edit.models
    }
}
