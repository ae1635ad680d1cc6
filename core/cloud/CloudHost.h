#pragma once

#include "core/base/Http.h"
#include "core/cloud/CloudKeys.h"
#include "core/host/ServiceHost.h"

#include <QTimer>

namespace trainscope {

class SecretStore;

/// A service behind keys. It is live once a request has been taken, and tries again after one has failed. Main thread.
class CloudHost : public ServiceHost
{
    Q_OBJECT

public:
    struct Options
    {
        /// Without one, keys come only from the environment.
        SecretStore *secrets = nullptr;
        /// The place whose keys the user has typed. Those then come before the environment's.
        std::optional<CloudPlace> account;
        /// The shortest time between two looks at the same thing. Requests are billed.
        std::chrono::milliseconds interval{5000};
    };

    static std::unique_ptr<CloudHost> make(const CloudPlace &place, const Options &options);

    const CloudPlace &place() const { return m_place; }
    std::chrono::milliseconds interval() const { return m_options.interval; }
    /// They take the place of any others, from the next open() until the program ends.
    void setKeys(const CloudKeys &keys) { m_given = keys; }
    /// Those in use. Empty before the first open().
    const CloudKeys &keys() const { return m_keys; }
    /// Under which the keychain has a place's keys.
    static QString keychainKeyOf(const CloudPlace &place) { return "keys:" + place.text(); }

    void open() override;
    void close() override;

protected:
    CloudHost(CloudPlace place, Options options);

    /// Makes a first request. It may complete the keys.
    virtual void signIn(CloudKeys &keys, const Reply<void> &reply) = 0;
    HttpClient &http() { return m_http; }
    /// For an error that concerns every request. Yields it as Unreachable, since the status tells the rest.
    Error goDown(const Error &error);

private:
    void findKeys(const Reply<CloudKeys> &reply) const;

    CloudPlace m_place;
    Options m_options;
    std::optional<CloudKeys> m_given;
    CloudKeys m_keys;
    HttpClient m_http;
    std::unique_ptr<QObject> m_attempt;
    std::chrono::milliseconds m_retryDelay{0};
    QDeadlineTimer m_calm{0}; ///< A failure after this starts the delays anew.
    QTimer m_retry;
};

} // namespace trainscope
