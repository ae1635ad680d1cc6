#include "core/notify/ChatService.h"

#include "core/base/Yaml.h"

namespace trainscope {

namespace {

ChatService::Templates templatesIn(const YAML::Node &map, const char *key)
{
    ChatService::Templates templates;
    for (const auto &entry : map[key])
        templates.insert(entry.first.as<QString>(), entry.second.as<QString>());
    return templates;
}

ChatService readService(const YAML::Node &node)
{
    const auto text = [&node](const char *key) { return yaml::optional<QString>(node, key); };
    ChatService service{.id = text("id"),
                        .name = text("name"),
                        .example = text("example"),
                        .knownBy = QRegularExpression(text("known_by")),
                        .needs = QRegularExpression(text("needs")),
                        .postTo = text("post_to"),
                        .query = templatesIn(node, "query"),
                        .headers = templatesIn(node, "headers"),
                        .body = text("body"),
                        .reasonField = text("reason"),
                        .tooFastCodes = yaml::strings(node, "too_fast"),
                        .finalCodes = yaml::strings(node, "final"),
                        .block = std::chrono::seconds(yaml::optional(node, "block_seconds", 0))};
    if (const YAML::Node escape = node["escape"]) {
        service.escaped.setPattern(yaml::required<QString>(escape, "pattern"));
        service.escapedAs = yaml::required<QString>(escape, "with");
    }
    if (const YAML::Node signature = node["signature"]) {
        service.signature = {yaml::required<QString>(signature, "key"), yaml::optional<QString>(signature, "message"),
                             templatesIn(signature, "fields"), templatesIn(signature, "query")};
    }
    if (const ChatService::Templates success = templatesIn(node, "success"); !success.isEmpty()) {
        service.codeField = success.firstKey();
        service.successCode = success.first();
    }
    return service;
}

QList<ChatService> readServices(const YAML::Node &root)
{
    QList<ChatService> services;
    for (const YAML::Node &node : yaml::list(root, "services"))
        services += readService(node);
    return services;
}

} // namespace

const QList<ChatService> &ChatService::all()
{
    static const QList<ChatService> services = yaml::read(":/notifiers.yaml", 1, readServices).value();
    return services;
}

const ChatService *ChatService::withId(const QString &id)
{
    const auto found = std::ranges::find(all(), id, &ChatService::id);
    return found == all().end() ? nullptr : &*found;
}

const ChatService &ChatService::of(const QString &address)
{
    return *std::ranges::find_if(all(), [&](const ChatService &service) { return address.contains(service.knownBy); });
}

} // namespace trainscope
