import Foundation
import RunnelHeadlessFoundation

/// Where a container keeps some or all of its models.
public struct ModelConfiguration: Identifiable, Hashable, Sendable {
    /// The iCloud database that a store follows.
    public struct CloudKitDatabase: Sendable {
        fileprivate var identifier: String?

        /// The one in the app's entitlements, which are taken to name none.
        public static var automatic: Self { Self() }
        /// No database.
        public static var none: Self { Self() }
        /// A private database. Making a container that uses one traps, since Linux has no CloudKit.
        public static func `private`(_ privateDBName: String) -> Self { Self(identifier: privateDBName) }
    }

    /// The app group whose folder a store is in.
    public struct GroupContainer: Sendable {
        fileprivate var identifier: String?

        /// The one in the app's entitlements, which are taken to name none.
        public static var automatic: Self { Self() }
        /// No group.
        public static var none: Self { Self() }
        /// The group of this name.
        public static func identifier(_ groupName: String) -> Self { Self(identifier: groupName) }
    }

    /// The store's file, which is `/dev/null` for one in memory.
    public let url: URL
    /// Its name.
    public let name: String
    /// Its models. Without a schema, it has all of the container's.
    public var schema: Schema?
    /// Whether the store can be written to.
    public let allowsSave: Bool
    /// Whether the store is lost when its container is freed.
    public let isStoredInMemoryOnly: Bool
    /// The app group that it was given.
    public let groupContainer: GroupContainer
    /// The iCloud database that it was given.
    public let cloudKitDatabase: CloudKitDatabase

    /// Its URL.
    public var id: URL { url }
    /// The name of its app group.
    public var groupAppContainerIdentifier: String? { groupContainer.identifier }
    /// The name of its iCloud container.
    public var cloudKitContainerIdentifier: String? { cloudKitDatabase.identifier }

    /// Describes the default store.
    public init(isStoredInMemoryOnly: Bool = false) { self.init(nil, isStoredInMemoryOnly: isStoredInMemoryOnly) }

    /// Describes the default store, for some models.
    public init(for forTypes: any PersistentModel.Type..., isStoredInMemoryOnly: Bool = false) {
        self.init(nil, schema: Schema(forTypes), isStoredInMemoryOnly: isStoredInMemoryOnly)
    }

    /// Describes a store in memory, or in Application Support.
    public init(
        _ name: String? = nil, schema: Schema? = nil, isStoredInMemoryOnly: Bool = false, allowsSave: Bool = true,
        groupContainer: GroupContainer = .automatic, cloudKitDatabase: CloudKitDatabase = .automatic
    ) {
        self.name = name ?? "default"
        let folder = URL.applicationSupportDirectory.appending(path: groupContainer.identifier ?? "")
        url = isStoredInMemoryOnly ? Store.inMemoryURL : folder.appending(path: self.name + ".store")
        self.schema = schema
        self.isStoredInMemoryOnly = isStoredInMemoryOnly
        self.allowsSave = allowsSave
        self.groupContainer = groupContainer
        self.cloudKitDatabase = cloudKitDatabase
    }

    /// Describes the store at `url`.
    public init(
        _ name: String? = nil, schema: Schema? = nil, url: URL, allowsSave: Bool = true,
        cloudKitDatabase: CloudKitDatabase = .automatic
    ) {
        self.name = name ?? "default"
        self.url = url
        self.schema = schema
        isStoredInMemoryOnly = false
        self.allowsSave = allowsSave
        groupContainer = .none
        self.cloudKitDatabase = cloudKitDatabase
    }

    /// Whether they name one store.
    public static func == (lhs: Self, rhs: Self) -> Bool { lhs.url == rhs.url && lhs.name == rhs.name }

    /// Hashes its URL.
    public func hash(into hasher: inout Hasher) { hasher.combine(url) }
}
