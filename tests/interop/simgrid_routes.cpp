// Loads a platform, and prints for each host its name and the links on its route from the first.
#include <simgrid/s4u.hpp>

#include <cstdio>

int main(int argc, char **argv) {
  simgrid::s4u::Engine engine(&argc, argv);
  engine.load_platform(argv[1]);
  simgrid::s4u::Host *first = engine.host_by_name(argv[2]);
  simgrid::s4u::Actor::create("probe", first, [&] {
    for (simgrid::s4u::Host *host : engine.get_all_hosts()) {
      if (host == first)
        continue;
      std::vector<simgrid::s4u::Link *> links;
      double latency = 0;
      first->route_to(host, links, &latency);
      simgrid::s4u::Comm::sendto(first, host, 1000);
      std::printf("%zu %.0f %.0f %s\n", links.size(), latency * 1e9,
                  links[0]->get_bandwidth() * 8e-9, host->get_cname());
    }
  });
  engine.run();
}
