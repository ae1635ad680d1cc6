#include "core/cloud/CloudHost.h"

#include "core/base/SecretStore.h"
#include "core/cloud/BucketHost.h"
#include "core/cloud/ModelArtsHost.h"

namespace trainscope {

using namespace std::chrono_literals;
using State = HostStatus::State;

namespace {

constexpr std::chrono::milliseconds LongestRetry = 2min;

Error noKeys(const CloudPlace &place)
{
    const QString variables = place.kind == CloudPlace::Kind::S3
                                  ? QStringLiteral("AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY")
                                  : QStringLiteral("HUAWEICLOUD_SDK_AK, HUAWEICLOUD_SDK_SK");
    return {CloudHost::tr("There are no keys for %1.").arg(place.text()),
            CloudHost::tr("Enter them in the window, or set these variables: %1.").arg(variables)};
}

} // namespace

std::unique_ptr<CloudHost> CloudHost::make(const CloudPlace &place, const Options &options)
{
    if (place.isBucket())
        return std::make_unique<BucketHost>(place, options);
    return std::make_unique<ModelArtsHost>(place, options);
}

CloudHost::CloudHost(CloudPlace place, Options options)
    : m_place(std::move(place))
    , m_options(std::move(options))
{
    m_retry.setSingleShot(true);
    connect(&m_retry, &QTimer::timeout, this, &CloudHost::open);
}

void CloudHost::findKeys(const Reply<CloudKeys> &reply) const
{
    if (m_given)
        return reply.post(*m_given);
    const CloudPlace account = m_options.account.value_or(m_place);
    const auto send = [reply, account, place = m_place](const CloudKeys &keys) {
        if (keys.isEmpty())
            reply.post(fail(noKeys(place)));
        else
            reply.post(account == place ? keys : keys.forStorageOf(account));
    };
    const CloudKeys ofEnvironment = CloudKeys::ofEnvironment(account);
    if (!m_options.secrets || (!m_options.account && !ofEnvironment.isEmpty()))
        return send(ofEnvironment);
    m_options.secrets->read(keychainKeyOf(account),
                            {reply.context(), [send, ofEnvironment](const Result<QString> &json) {
                                 send(json ? CloudKeys::fromJson(*json) : ofEnvironment);
                             }});
}

void CloudHost::open()
{
    if (isLive() || status().state == State::Connecting)
        return;
    m_retry.stop();
    m_attempt = std::make_unique<QObject>();
    setStatus({State::Connecting, status().state == State::Waiting ? status().error : std::nullopt});
    const Reply<void> conclude(m_attempt.get(), [this](const Result<> &signedIn) {
        if (signedIn)
            setStatus({State::Live});
        else
            goDown(signedIn.error());
    });
    findKeys({m_attempt.get(), [this, conclude](const Result<CloudKeys> &keys) {
                  if (!keys)
                      return conclude.send(fail(keys.error()));
                  m_keys = *keys;
                  signIn(m_keys, conclude);
              }});
}

void CloudHost::close()
{
    m_retry.stop();
    m_attempt.reset();
    setStatus({State::Offline});
}

Error CloudHost::goDown(const Error &error)
{
    const bool isNews = isLive() || status().state == State::Connecting;
    if (isNews && error.kind == Error::Kind::Unreachable) {
        m_retryDelay = m_calm.hasExpired() ? interval() / 2 : std::min(2 * m_retryDelay, LongestRetry);
        m_calm.setRemainingTime(m_retryDelay + LongestRetry);
        m_retry.start(m_retryDelay);
        setStatus({State::Waiting, error, QDeadlineTimer(m_retryDelay)});
    } else if (isNews) {
        setStatus({State::Failed, error});
    }
    return {error.cause, error.remedy, Error::Kind::Unreachable};
}

} // namespace trainscope
