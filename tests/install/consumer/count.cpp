// The library from C++.
#include <lifscope.h>

#include <iostream>
#include <iterator>
#include <memory>
#include <string>

int main()
{
    const std::string bytes{std::istreambuf_iterator<char>{std::cin}, {}};
    lif_pattern *pattern = nullptr;
    if (lif_read(bytes.data(), bytes.size(), nullptr, &pattern) != LIF_OK)
        return 1;
    const std::unique_ptr<lif_pattern, void (*)(lif_pattern *)> owner{pattern, lif_pattern_free};
    const lif_facts &facts = *lif_facts_of(pattern);
    if (facts.status != LIF_STATUS_OK)
        return 1;
    std::cout << facts.format->title << ", " << lif_decimal(facts.alive).digits << " live cells\n";
}
