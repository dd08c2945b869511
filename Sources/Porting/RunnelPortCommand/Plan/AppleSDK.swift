/// What `canImport` finds in the SDK for iOS.
enum AppleSDK {
    /// The SDK's modules that a Linux toolchain lacks. Only those that apps commonly import are listed.
    static let modules: Set<String> = [
        "ARKit", "AVFAudio", "AVFoundation", "AVKit", "Accelerate", "Accessibility", "ActivityKit", "AdServices",
        "AdSupport", "AppIntents", "AppTrackingTransparency", "AudioToolbox", "AuthenticationServices",
        "BackgroundTasks", "CFNetwork", "CallKit", "CarPlay", "Charts", "CloudKit", "Combine", "CommonCrypto",
        "Compression", "Contacts", "ContactsUI", "CoreAudio", "CoreBluetooth", "CoreData", "CoreGraphics",
        "CoreHaptics", "CoreImage", "CoreLocation", "CoreML", "CoreMedia", "CoreMotion", "CoreNFC", "CoreServices",
        "CoreSpotlight", "CoreTelephony", "CoreText", "CoreTransferable", "CoreVideo", "CryptoKit", "Darwin",
        "DeveloperToolsSupport", "DeviceCheck", "EventKit", "EventKitUI", "FileProvider", "FoundationModels",
        "GameController", "GameKit", "GameplayKit", "GroupActivities", "HealthKit", "HomeKit", "ImageIO", "Intents",
        "IntentsUI", "JavaScriptCore", "LinkPresentation", "LocalAuthentication", "MachO", "MapKit", "MediaPlayer",
        "MessageUI", "Messages", "Metal", "MetalKit", "MetricKit", "MobileCoreServices", "MultipeerConnectivity",
        "MusicKit", "NaturalLanguage", "Network", "NetworkExtension", "OSLog", "ObjectiveC", "PDFKit", "PassKit",
        "PencilKit", "Photos", "PhotosUI", "PushKit", "QuartzCore", "QuickLook", "RealityKit", "ReplayKit", "SQLite3",
        "SafariServices", "SceneKit", "Security", "Social", "Speech", "SpriteKit", "StoreKit", "SwiftData", "SwiftUI",
        "System", "SystemConfiguration", "TipKit", "Translation", "UIKit", "UniformTypeIdentifiers",
        "UserNotifications", "UserNotificationsUI", "VideoToolbox", "Vision", "VisionKit", "WatchConnectivity",
        "WeatherKit", "WebKit", "WidgetKit", "os", "simd", "zlib",
    ]

    /// A fake in the name of one of these adds to Runnel's stand-in, where a fake of any other module replaces it.
    static let standIns: Set<String> = [
        "Combine", "CoreGraphics", "Foundation", "OSLog", "SwiftData", "SwiftUI", "UIKit", "os",
    ]

    /// The stand-ins that a missing framework may re-export. For example, importing MapKit also imports UIKit.
    static let brought: Set<String> = ["CoreLocation", "UIKit", "UniformTypeIdentifiers"]

    /// The modules of a Linux toolchain that the SDK for iOS lacks.
    static let absent: Set<String> = [
        "FoundationEssentials", "FoundationInternationalization", "FoundationNetworking", "FoundationXML", "Glibc",
    ]
}
