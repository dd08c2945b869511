#if GTK
import RunnelGTK
import ShowcaseOptions

/// One app's page of the window.
@MainActor
struct Tab {
    let command: String
    let makeScreen: @MainActor (Invocation) -> GTKWidget

    init<Options: AppOptions>(_: Options.Type, screen: @escaping @MainActor (Options) -> GTKWidget) {
        command = Options.command
        makeScreen = { screen($0.options()) }
    }

    static let all: [Tab] = [
        Tab(WeatherOptions.self) { weatherScreen($0.makeViewModel()) },
        Tab(SquadOptions.self) { squadScreen($0.makeViewModel()) },
        Tab(FeedOptions.self) { feedScreen($0.makeViewModel()) },
        Tab(LoginOptions.self) { loginScreen($0.makeViewModel()) },
        Tab(TickerOptions.self) { tickerScreen($0.makeViewModel()) },
    ]
}

/// Shows every app in a tab. Each starts when it is first visited, so one that is never opened costs nothing.
@MainActor
@discardableResult
func openMainWindow(for invocation: Invocation) -> GTKWidget {
    Theme.install()
    let window = GTKWidget(gtk_window_new())
        .with("title", "Runnel Showcase").with("default-width", 860).with("default-height", 620)
    let stack = GTKWidget(gtk_stack_new()).with("hhomogeneous", false).with("vhomogeneous", false)
    let currentTab = stack.property("visible-child-name", as: String.self)

    for (number, tab) in zip(1..., Tab.all) {
        let page = column()
        gtk_stack_add_titled(stack.pointer(), page.widget, tab.command, tab.command.capitalized)
        page.signal("map").first()
            .sink { page.append(tab.makeScreen(invocation).with("vexpand", true)) }
            .store(in: page.bag)
        window.shortcut("<Alt>\(number)").map { tab.command }.bind(to: currentTab).store(in: window.bag)
    }
    if let command = invocation.command { stack.set("visible-child-name", to: command) }

    let switcher = GTKWidget(gtk_stack_switcher_new()).with("stack", stack)
    window.set("titlebar", to: GTKWidget(gtk_header_bar_new()).with("title-widget", switcher) as GTKObject?)
    window.set("child", to: stack as GTKObject?)
    window.shortcut("<Control>q|<Control>w").sink { gtk_window_close(window.pointer()) }.store(in: window.bag)
    gtk_window_present(window.pointer())
    return window
}
#endif
