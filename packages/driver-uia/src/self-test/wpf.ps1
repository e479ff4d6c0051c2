# The WPF window that `paneproof doctor --self-test` drives, with default bindings and ordinary handlers.
Add-Type -AssemblyName PresentationFramework, System.Data
. (Join-Path $PSScriptRoot 'customer.ps1')

$namespace = 'xmlns="http://schemas.microsoft.com/winfx/2006/xaml/presentation"'
$window = [System.Windows.Markup.XamlReader]::Parse(@"
<Window $namespace Title="paneproof self-test: WPF" Width="460" Height="460">
  <StackPanel>
    <Menu><MenuItem Header="File"><MenuItem Name="export" Header="Export"/></MenuItem></Menu>
    <TextBox AutomationProperties.Name="Name" Text="{Binding Name}"/>
    <Slider AutomationProperties.Name="Seats" Value="{Binding Seats}" Maximum="100"/>
    <CheckBox Name="express" Content="Express"/>
    <RadioButton Content="Basic" IsChecked="True"/>
    <RadioButton Name="premium" Content="Premium"/>
    <ComboBox Name="country" AutomationProperties.Name="Country" SelectedItem="{Binding Country}"/>
    <DataGrid Name="grid" AutomationProperties.Name="Orders" Height="120" IsReadOnly="True" ColumnWidth="100"/>
    <Button Name="save" Content="Save"/>
    <Button Name="ask" Content="Ask"/>
  </StackPanel>
</Window>
"@)

$window.FindName('country').ItemsSource = [string[]]$countries
$window.DataContext = $customer
$window.FindName('express').add_Click({ $customer.Express = $this.IsChecked })
$window.FindName('premium').add_Click({ $customer.Plan = 'Premium' })

$grid = $window.FindName('grid')
$grid.ItemsSource = $orders.DefaultView
$onScroll = [System.Windows.Controls.ScrollChangedEventHandler] { if ($_.HorizontalChange) { Write-Account 'scrolled' } }
$grid.AddHandler([System.Windows.Controls.ScrollViewer]::ScrollChangedEvent, $onScroll)

$window.FindName('save').add_Click({ Save-Customer })
$window.FindName('ask').add_Click({
    $question = "<Window $namespace Title='Question' Width='200' Height='100'><Button Content='Dismiss' IsCancel='True'/></Window>"
    [void][System.Windows.Markup.XamlReader]::Parse($question).ShowDialog()
    Write-Account 'answered'
})
$window.FindName('export').add_Click({
    $dialog = New-Object Microsoft.Win32.SaveFileDialog -Property @{ FileName = 'default.txt'; DefaultExt = 'txt' }
    if ($dialog.ShowDialog($window)) { Write-ChosenFile $dialog.FileName }
})
[void](New-Object System.Windows.Application).Run($window)
# Since .NET 9 the end of a thread that has shown a WPF window can crash the process (dotnet/wpf#11785).
[Environment]::Exit(0)
