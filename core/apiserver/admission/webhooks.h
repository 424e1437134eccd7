#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "apiserver/store/store.h"

namespace schedlab::apiserver {

struct Lessons;
struct Settings;

// Stands in for MutatingAdmissionWebhook. No webhook is called: a new pod gets what the pods of a dump show
// them to add.
class LearntWebhooks {
 public:
  // It studies the input when it first meets a pod, on any thread. The objects must outlive it.
  explicit LearntWebhooks(std::vector<const api::DecodedObject*> input);
  ~LearntWebhooks();

  // Sets pod.injection if there is anything to say. Returns whether the pod has changed. `spec` is the pod's.
  bool Admit(const store::Store& store, const Settings& settings, api::Pod& pod, api::PodSpec& spec) const;

 private:
  std::vector<const api::DecodedObject*> input_;
  mutable std::unique_ptr<const Lessons> lessons_;
  mutable std::once_flag learnt_;
};

// The notes on a pod that has been through admission. `subject` is the pod or its workload, as it was given.
// What could not be told is said only if that is new or changed.
Diagnostics NotesOnWebhooks(const api::Pod& pod, const api::ObjectMeta& subject, bool is_changed);

}  // namespace schedlab::apiserver
