#pragma once

#include "core/base/Yaml.h"
#include "core/projects/ProjectSpec.h"

/// A project's entry in the workspace file. The readers throw as yaml's do.
namespace trainscope {

ProjectSpec readProject(const YAML::Node &node);
YAML::Node writeProject(const ProjectSpec &project);

/// `owner` is a project's entry or a run's.
std::optional<Goal> readGoal(const YAML::Node &owner);
void writeGoal(YAML::Node &owner, const std::optional<Goal> &goal);

} // namespace trainscope
