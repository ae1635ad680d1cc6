#include "core/workspace/RunServices.h"

#include "core/runs/Run.h"
#include "core/sources/modelarts/ModelArtsSource.h"

#include <algorithm>

namespace trainscope {

using namespace std::chrono_literals;

namespace {

/// Each reading on a Slurm node is a job step, which the controller records. ModelArts has one a minute.
constexpr auto NodeInterval = 60'000ms;

std::unique_ptr<Machine> makeSite(Run &run, const probe::ToolOptions &tools)
{
    std::unique_ptr<Host> host = run.source().makeSiteHost();
    return host ? std::make_unique<Machine>(Machine::Kind::Site,
                                            HostSpec{.id = "run-" + run.spec().id, .autoConnect = false},
                                            std::move(host), QString(), tools)
                : nullptr;
}

} // namespace

RunServices::RunServices(Run &run, Machine &machine, TransferQueue &transfers, const Options &options)
    : m_run(run)
    , m_machine(machine)
    , m_transfers(transfers)
    , m_site(makeSite(run, options.tools))
    , m_downloadsFolder(options.downloadsFolder)
    , m_settling(options.checkpointSettling)
    , m_findStorage(options.findStorage)
{
    connect(&run, &Run::specChanged, this, &RunServices::startFetching);
    startFetching();
    if (!m_site)
        return;
    if (auto *job = qobject_cast<ModelArtsSource *>(&run.source()))
        m_site->devices().setReader(std::bind_front(&ModelArtsSource::readUtilisation, job));
    transfers.addHost(m_site->spec().id, m_site->host());
    connect(&m_site->host(), &Host::statusChanged, this, &RunServices::changed);
    connect(&m_site->devices(), &DeviceMonitor::changed, this, &RunServices::changed);
    connect(&run.source(), &Source::changed, this, &RunServices::updateSite);
    connect(&run, &Run::specChanged, this, &RunServices::updateSite);
    connect(&transfers, &TransferQueue::changed, this, &RunServices::updateSite, Qt::QueuedConnection);
}

RunCheckpoints &RunServices::checkpoints()
{
    if (!m_checkpoints) {
        const auto findStorage = [this](const CloudPlace &bucket) {
            const Machine *machine = m_findStorage(bucket);
            return machine ? CheckpointHost{&machine->host(), machine->spec().id} : CheckpointHost();
        };
        const CheckpointHost own{&filesMachine().host(), filesMachine().spec().id};
        m_checkpoints = std::make_unique<RunCheckpoints>(m_run, own, findStorage, m_settling);
        m_fetcher = std::make_unique<CheckpointFetcher>(*m_checkpoints, m_transfers, m_downloadsFolder);
        connect(m_fetcher.get(), &CheckpointFetcher::changed, this, &RunServices::changed);
    }
    return *m_checkpoints;
}

CheckpointFetcher &RunServices::fetcher()
{
    checkpoints();
    return *m_fetcher;
}

RunMedia &RunServices::media()
{
    if (!m_media) {
        m_media = std::make_unique<RunMedia>(m_run);
        connect(m_media.get(), &RunMedia::searched, this, &RunServices::changed);
    }
    return *m_media;
}

bool RunServices::fetches() const
{
    return m_run.spec().fetch != RunSpec::Fetch::None || !m_run.spec().awaitedCheckpoints.isEmpty();
}

void RunServices::startFetching()
{
    if (fetches())
        fetcher();
}

void RunServices::setInView(bool inView)
{
    m_isInView = inView;
    updateSite();
}

void RunServices::setDeviceInterval(std::chrono::milliseconds interval)
{
    m_deviceInterval = interval;
    updateSite();
}

void RunServices::updateSite()
{
    if (!m_site)
        return;
    const RunSpec &spec = m_run.spec();
    const bool isPod = m_site->host().transfersFiles();
    const bool downloads =
        fetches() || std::ranges::any_of(m_transfers.listed(), [this](const Transfer *transfer) {
            return transfer->record().hostId == m_site->spec().id && transfer->state() <= Transfer::State::Running;
        });
    if (m_site->spec().name != m_run.source().site()) {
        m_site->rename(m_run.source().site());
        m_site->devices().forget();
    }
    const bool readsSite =
        spec.readsNodes || (!m_site->host().runsCommands() && m_run.source().state().stage == JobState::Stage::Running);
    const bool readsDevices = m_isInView && m_deviceInterval > 0ms && (isPod || readsSite);
    m_site->devices().setInterval(!readsDevices ? 0ms : isPod ? m_deviceInterval : NodeInterval);
    m_site->setConnected(isPod ? m_isInView || downloads : readsSite);
}

} // namespace trainscope
