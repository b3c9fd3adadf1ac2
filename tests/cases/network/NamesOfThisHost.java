// mode: run
import java.net.InetAddress;
import java.net.InterfaceAddress;
import java.net.NetworkInterface;

public class NamesOfThisHost {
    public static void main(String[] args) throws Exception {
        InetAddress loopback = InetAddress.getLoopbackAddress();
        System.out.println(loopback + " " + InetAddress.getByName("localhost") + " " + InetAddress.getByName(null));
        System.out.println(InetAddress.getByName("127.0.0.1").getHostName());
        NetworkInterface face = NetworkInterface.getByInetAddress(loopback);
        System.out.println(face + " " + face.getIndex() + " " + face.isUp() + " " + face.isLoopback() + " "
                + face.isPointToPoint() + " " + face.isVirtual() + " " + face.getMTU() + " " + face.getHardwareAddress()
                + " " + face.getSubInterfaces().hasMoreElements());
        for (InterfaceAddress address : face.getInterfaceAddresses()) {
            if (address.getAddress().equals(loopback)) System.out.println(address);
        }
        System.out.println(face.equals(NetworkInterface.getByName("lo")) + " " + face.equals(NetworkInterface.getByIndex(1))
                + " " + NetworkInterface.networkInterfaces().anyMatch(face::equals) + " " + NetworkInterface.getByName("none"));
    }
}
