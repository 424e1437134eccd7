#pragma once

#include "api/object.h"
#include "apiserver/refusal.h"
#include "apiserver/store/store.h"

// ServiceAccount refuses a pod whose account does not exist. Only a dump that lists the accounts of the pod's
// namespace can show that. Every namespace comes to have `default`.
namespace schedlab::apiserver {

Verdict ValidateServiceAccount(const store::Store& store, const api::Pod& pod);

// Where a dump cannot show it: a doubt for each workload and pod that brings in an account of which the store
// has no trace. The pods before `end_of_dumped` are known to be a dump's.
Diagnostics DoubtServiceAccounts(const store::Store& store, store::PodId end_of_dumped = 0);

}  // namespace schedlab::apiserver
